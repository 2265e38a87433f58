// Made from the Python types by scripts/protocol.py. Do not edit.

type Protocol =
  | Command
  | Frame
  | PlayerView
  | ConsoleView
  | ProjectorView
  | Reminder
  | PageData
  | RoomPage
  | ConsolePage
  | Slide
  | LeftOut
  | SentIn
  | PhoneSlide
  | NewLink
  | ResultsTaken
  | Timekeeping
  | NewAnswer
  | NewVote
  | NewGuess
  | AnswersToShow
  | LinkWanted
  | SlideTurn;
type Command =
  | CallCommand
  | CallOpeningCommand
  | RetryCommand
  | CheckCommand
  | CantPlayCommand
  | DrawCardCommand
  | ConfirmOfferCommand
  | LeaveDrawCommand
  | DealNextCommand
  | FinishCommand
  | AnswerOwnSumCommand
  | AskForStepsCommand
  | ChallengeCommand
  | WithdrawChallengeCommand
  | VoteCommand
  | ConfigureCommand
  | AddBotCommand
  | MarkCommand
  | KeepApartCommand
  | PlaceCommand
  | RemoveCommand
  | ReadmitCommand
  | DealClassRoundCommand
  | StepClassRoundCommand
  | CloseClassRoundCommand
  | RedealCommand
  | TapRoundCommand
  | PauseCommand
  | LockCommand
  | AddTimeCommand
  | GoToStepCommand
  | ShowCommand
  | EndCommand
  | WakeCommand
  | TellApartCommand
  | OfferQuickSumsCommand
  | RepeatQuickSumsCommand
  | PlanForLoneChildCommand
  | SitInOrderCommand
  | SetChairsCommand
  | TurnUpCommand
  | TakeBackCommand
  | SetCountCommand
  | BreakOffCommand
  | SkipSumsCommand
  | ListenCommand
  | HearCommand
  | SetTicketCommand
  | TakeStepCommand
  | TypeLongestCommand
  | ChooseTableCommand
  | LeaveSeatCommand
  | GiveNameCommand
  | TakeSeatCommand
  | AddNamesCommand
  | RenameCommand
  | AcceptNamesCommand
  | ReallyIsCommand
  | GiveCallsCommand
  | SettleDisputeCommand
  | SwapNamesCommand
  | SamePersonCommand
  | ResolveClaimCommand
  | LetBackInCommand
  | ClearNewcomersCommand
  | AdmitWaitingCommand
  | TakeStationCommand
  | LeaveStationCommand
  | TakeDeviceAwayCommand
  | SeatPlayersCommand
  | ChooseRulesCommand
  | ChooseRunSheetCommand
  | FitRunSheetCommand
  | UpdateRulesCommand
  | ChooseClassCommand;

/**
 * Play a card, and call the new count. `choice` is the amount, for a card that offers
 * several.
 */
interface CallCommand {
  do: "call";
  person: number;
  turn: number;
  call: number;
  ms?: number | null;
  helped?: boolean;
  seen_ms?: number | null;
  doubt?: Doubt | null;
  card: string;
  choice?: number | null;
  next?: number | null;
}
/**
 * A page's warning that an answer may be meant for the question that was on screen before.
 */
interface Doubt {
  own_sum: number;
  call: number;
}
/**
 * The dealer's call of the turned-up card.
 */
interface CallOpeningCommand {
  do: "call-opening";
  person: number;
  turn: number;
  call: number;
  ms?: number | null;
  helped?: boolean;
  seen_ms?: number | null;
  doubt?: Doubt | null;
}
/**
 * The second try at the call made on `turn`.
 */
interface RetryCommand {
  do: "retry";
  person: number;
  turn: number;
  call: number;
  ms?: number | null;
  helped?: boolean;
  seen_ms?: number | null;
  doubt?: Doubt | null;
}
/**
 * Another player's count for the card played on `turn`.
 */
interface CheckCommand {
  do: "check";
  person: number;
  turn: number;
  call: number;
  ms?: number | null;
  helped?: boolean;
  seen_ms?: number | null;
  doubt?: Doubt | null;
}
/**
 * The player says that none of her cards fits.
 */
interface CantPlayCommand {
  do: "cant-play";
  person: number;
  turn: number;
  seen_ms?: number | null;
}
interface DrawCardCommand {
  do: "draw-card";
  person: number;
  turn: number;
  seen_ms?: number | null;
}
/**
 * The device has shown its player that she may draw after `turn`.
 */
interface ConfirmOfferCommand {
  do: "confirm-offer";
  person: number;
  turn: number;
}
/**
 * The device has shown the draw for the whole time allowed, and its player did not take it.
 */
interface LeaveDrawCommand {
  do: "leave-draw";
  person: number;
  turn: number;
  seen_ms?: number | null;
}
interface DealNextCommand {
  do: "deal-next";
  person: number;
  round: number;
}
/**
 * End a room in which the player is alone with bots.
 */
interface FinishCommand {
  do: "finish";
  person: number;
}
/**
 * Answer an own sum, which a child does while she waits, or the current step of one.
 */
interface AnswerOwnSumCommand {
  do: "answer-own-sum";
  person: number;
  number: number;
  call: number;
  ms?: number | null;
  doubt?: Doubt | null;
}
/**
 * Have an own sum broken into steps.
 */
interface AskForStepsCommand {
  do: "ask-for-steps";
  person: number;
  number: number;
}
/**
 * Challenge the call made on `turn`. With no `count` it stops the table, and the count
 * follows.
 */
interface ChallengeCommand {
  do: "challenge";
  person: number;
  turn: number;
  count?: number | null;
}
interface WithdrawChallengeCommand {
  do: "withdraw-challenge";
  person: number;
  turn: number;
}
interface VoteCommand {
  do: "vote";
  person: number;
  turn: number;
  count: number;
}
interface ConfigureCommand {
  do: "configure";
  settings: Settings;
  only?: string[] | null;
}
/**
 * A room's settings. They are stored, so a new one must default to the old behaviour.
 */
interface Settings {
  devices: "middle" | "none" | "own" | "table" | "tickets";
  decks: number | null;
  device_count: number | null;
  plan: ("mixed" | "own" | "passed" | "stations" | "tables") | null;
  table_size: number;
  table_count: number | null;
  stay_together: boolean;
  grouping: "alike" | "experienced" | "level" | "mixed" | "random";
  by_level: boolean;
  alone: boolean;
  bot_strength: "easy" | "hard" | "medium";
  ends_after: number;
  teaching: boolean;
  second_try: boolean;
  own_sums: boolean;
  print_effects: boolean;
  reminder_on_screen: boolean;
  draws: "automatic" | "remembered";
  first_round_reminder: boolean;
  draw_grace: number;
  everyone_checks: boolean;
  check_seconds: number;
  vote_seconds: number;
  deal_after: number;
  stand_in_after: number;
  nudge_after: number;
  turn_clock: boolean;
  offer_help: boolean;
  goal: number | null;
  minutes: number | null;
  pace_minutes: number | null;
  at_limit: "after-round" | "now";
  sound: boolean;
  speech: boolean;
  read_aloud: boolean;
  language: string;
  english_chosen: boolean;
}
interface AddBotCommand {
  do: "add-bot";
}
/**
 * Change a person's seating marks, supports or level. A field that is None stays as it is.
 */
interface MarkCommand {
  do: "mark";
  person: number;
  experienced?: boolean | null;
  remote?: boolean | null;
  automatic_draws?: boolean | null;
  own_sums?: boolean | null;
  spoken?: boolean | null;
  untimed?: boolean | null;
  language?: string | null;
  level?: ("" | "classroom" | "take-away" | "ten" | "twenty") | null;
}
interface KeepApartCommand {
  do: "keep-apart";
  /**
   * @minItems 2
   * @maxItems 2
   */
  pair: [number, number];
  apart?: boolean;
}
/**
 * Move someone to a table from its next deal, or at once with `redeal`. A `table` of None opens
 * a new one.
 */
interface PlaceCommand {
  do: "place";
  person: number;
  table: number | null;
  redeal?: boolean;
}
/**
 * Take someone out of the game. If `absent`, she can come back by joining; otherwise the host
 * must readmit her.
 */
interface RemoveCommand {
  do: "remove";
  person: number;
  absent?: boolean;
}
interface ReadmitCommand {
  do: "readmit";
  person: number;
}
/**
 * Begin a whole-class round, or deal it again. Play at the tables is paused meanwhile.
 */
interface DealClassRoundCommand {
  do: "deal-class-round";
  lean?: string | null;
  opponent?: ("bot" | "host") | null;
  as_example?: boolean;
}
/**
 * Show the next beat, or the one before.
 */
interface StepClassRoundCommand {
  do: "step-class-round";
  shown: number;
  back?: boolean;
  card?: string | null;
  choice?: number | null;
}
/**
 * Take the round off the projector, and resume any play that it paused.
 */
interface CloseClassRoundCommand {
  do: "close-class-round";
}
/**
 * Deal again at one table, or with None, at all of them.
 */
interface RedealCommand {
  do: "redeal";
  table?: number | null;
}
/**
 * Mark a round as finished, at a table whose calls are not recorded.
 */
interface TapRoundCommand {
  do: "tap-round";
  table: number;
  rounds: number;
  undo?: boolean;
}
interface PauseCommand {
  do: "pause";
  paused?: boolean;
}
/**
 * Stop new people from joining.
 */
interface LockCommand {
  do: "lock";
  locked?: boolean;
}
interface AddTimeCommand {
  do: "add-time";
  seconds: number;
}
interface GoToStepCommand {
  do: "go-to-step";
  step: number;
}
/**
 * Put a slide on the projector, or take it off. `question` opens that question on the
 * phones.
 */
interface ShowCommand {
  do: "show";
  slide: string | null;
  question?: number | null;
  page?: number;
  voting?: boolean;
  stops_guessing?: boolean;
}
interface EndCommand {
  do: "end";
}
/**
 * The host is back at a room that went unused for so long that it stopped showing names.
 */
interface WakeCommand {
  do: "wake";
}
/**
 * Say that two people with the same name are not one person.
 */
interface TellApartCommand {
  do: "tell-apart";
  /**
   * @minItems 2
   * @maxItems 2
   */
  pair: [number, number];
}
/**
 * Start or stop quick sums in the whole room.
 */
interface OfferQuickSumsCommand {
  do: "offer-quick-sums";
  on?: boolean;
}
/**
 * Let a child begin again. Her answers so far stay in the reports, but no longer place her.
 */
interface RepeatQuickSumsCommand {
  do: "repeat-quick-sums";
  person: number;
}
/**
 * Choose how a child plays who is alone at the lowest level of her table.
 */
interface PlanForLoneChildCommand {
  do: "plan-for-lone-child";
  person: number;
  plan: "apart" | "down" | "up";
}
/**
 * The children have tapped themselves on their shared device. Whoever has not is absent.
 */
interface SitInOrderCommand {
  do: "sit-in-order";
  table: number;
  /**
   * @maxItems 8
   */
  people: number[];
}
/**
 * This many people sit at a workshop's table. Those whom it lacks join, with no names.
 */
interface SetChairsCommand {
  do: "set-chairs";
  table: number;
  people: number;
}
/**
 * Real cards have been dealt. `card` is the one turned up, if the rules turn one up.
 */
interface TurnUpCommand {
  do: "turn-up";
  table: number;
  card?: string | null;
}
/**
 * Undo the last thing that was tapped before `turn`, or during it.
 */
interface TakeBackCommand {
  do: "take-back";
  table: number;
  turn: number;
}
/**
 * Go on from this count with this person's turn, since the cards and the device differ.
 */
interface SetCountCommand {
  do: "set-count";
  table: number;
  turn: number;
  count: number;
  person: number;
  direction?: -1 | 1;
}
/**
 * Give up this round, so that the cards can be dealt again.
 */
interface BreakOffCommand {
  do: "break-off";
  table: number;
  round: number;
}
/**
 * Pass over a child's own sums, or her steps, so that the table need not wait for her.
 */
interface SkipSumsCommand {
  do: "skip-sums";
  table: number;
  person: number;
}
/**
 * The teacher says what the count is at a table with no device, and whose turn it is.
 */
interface ListenCommand {
  do: "listen";
  table: number;
  count: number;
  person: number;
  /**
   * @maxItems 8
   */
  order?: number[];
  direction?: (-1 | 1) | null;
  is_out?: boolean;
}
/**
 * The teacher notes the card that was played on `turn`, and the call that she heard.
 */
interface HearCommand {
  do: "hear";
  table: number;
  turn: number;
  card: string;
  call: number;
  choice?: number | null;
  fingers?: boolean;
}
/**
 * Say whether a table with real cards has a device, and so a ticket.
 */
interface SetTicketCommand {
  do: "set-ticket";
  table: number;
  has_one: boolean;
}
/**
 * A table that plays a workshop on a ticket goes on from `step`, back, or plays more of it.
 */
interface TakeStepCommand {
  do: "take-step";
  table: number;
  step: number;
  to: "back" | "more" | "next";
}
/**
 * Note the plays of a table's longest round together, which no device counted. 0 clears it.
 */
interface TypeLongestCommand {
  do: "type-longest";
  table: number;
  plays: number;
  was?: number;
}
/**
 * Say which table a shared device is at.
 */
interface ChooseTableCommand {
  do: "choose-table";
  table: number;
}
/**
 * A host who joined in the game leaves her table.
 */
interface LeaveSeatCommand {
  do: "leave-seat";
}
/**
 * A host who is playing says what she is called.
 */
interface GiveNameCommand {
  do: "give-name";
  name: string;
}
/**
 * The host joins in the game.
 */
interface TakeSeatCommand {
  do: "take-seat";
  name: string;
  table?: number | null;
}
/**
 * Add people who have no device of their own to join with.
 */
interface AddNamesCommand {
  do: "add-names";
  /**
   * @maxItems 100
   */
  names: string[];
}
interface RenameCommand {
  do: "rename";
  person: number;
  name: string;
  same_child?: boolean;
}
/**
 * Say that these newcomers are not on the class's list, and may be named on the projector.
 */
interface AcceptNamesCommand {
  do: "accept-names";
  /**
   * @maxItems 500
   */
  people: number[];
}
/**
 * Say that whoever plays in the seat `person` is really `other`, or is a newcomer called
 * `name`.
 */
interface ReallyIsCommand {
  do: "really-is";
  person: number;
  other?: number | null;
  name?: string;
}
/**
 * Say that all the calls under the name of `person` were made by `to`, or by a newcomer called
 * `name`.
 */
interface GiveCallsCommand {
  do: "give-calls";
  person: number;
  to?: number | null;
  name?: string;
  is_playing?: boolean;
}
/**
 * Say that some disputed calls were made by `person`, or by a newcomer called `name`.
 */
interface SettleDisputeCommand {
  do: "settle-dispute";
  dispute: number;
  person?: number | null;
  name?: string;
}
/**
 * Say that two children have each been playing under the other's name.
 */
interface SwapNamesCommand {
  do: "swap-names";
  /**
   * @minItems 2
   * @maxItems 2
   */
  pair: [number, number];
}
/**
 * Say that a newcomer is an earlier player on another device.
 */
interface SamePersonCommand {
  do: "same-person";
  newcomer: number;
  earlier: number;
}
/**
 * Decide between two devices that both want the name of `person`.
 */
interface ResolveClaimCommand {
  do: "resolve-claim";
  person: number;
  how: "namesake" | "new-device" | "someone-else" | "turn-away";
  other?: number | null;
  name?: string;
}
/**
 * Say that each of these people is who she says, and is back on a new device.
 */
interface LetBackInCommand {
  do: "let-back-in";
  /**
   * @maxItems 500
   */
  people: number[];
}
/**
 * Remove everyone who has joined and not played, as after an intruder has flooded the room.
 */
interface ClearNewcomersCommand {
  do: "clear-newcomers";
}
/**
 * Let in every device that is waiting to see the class's names, or turn them all away.
 */
interface AdmitWaitingCommand {
  do: "admit-waiting";
  let_in: boolean;
}
/**
 * A child has tapped her name at a station.
 */
interface TakeStationCommand {
  do: "take-station";
  person: number;
}
/**
 * The child passes the station on. If it was `not_me`, the host is asked who answered.
 */
interface LeaveStationCommand {
  do: "leave-station";
  person: number;
  not_me?: boolean;
}
/**
 * Let a table with real cards play on without its device, which may have gone flat.
 */
interface TakeDeviceAwayCommand {
  do: "take-device-away";
  table: number;
}
/**
 * Put people into groups. The server looks up how well each has done at sums, and sends
 * `Seat`.
 */
interface SeatPlayersCommand {
  do: "seat-players";
  method?: "alike" | "experienced" | "keep" | "level" | "mixed" | "random";
  deal?: boolean;
  tables?: number;
}
/**
 * Play the rules of this name. The server looks them up, and sends `SetRules`.
 */
interface ChooseRulesCommand {
  do: "choose-rules";
  name: string;
}
/**
 * Start from the ready-made run sheet of this theme. The server sends `SetRunSheet`.
 */
interface ChooseRunSheetCommand {
  do: "choose-run-sheet";
  theme: "change" | "merger" | "speaking-up" | "together";
}
/**
 * Fit the steps and slides to these minutes. The server sends `SetRunSheet`.
 */
interface FitRunSheetCommand {
  do: "fit-run-sheet";
  minutes: number;
}
/**
 * Play the host's house rules as she has since edited them. The server sends `RenewRules`.
 */
interface UpdateRulesCommand {
  do: "update-rules";
}
/**
 * Give the room a saved class, or none. The server looks it up, and sends `Enrol`.
 */
interface ChooseClassCommand {
  do: "choose-class";
  class_id: number | null;
}
/**
 * A message to a page, which holds all that has gathered for it since the last one.
 */
interface Frame {
  n?: number;
  view?: {
    [k: string]: unknown;
  };
  rules?: Reminder;
  answers?: Reply[];
  ping?: boolean;
}
/**
 * The room's answer to the page's message that had this `id`.
 */
interface Reply {
  id: string | null;
  refused?:
    | "busy"
    | "confirm"
    | "forbidden"
    | "invalid"
    | "mistyped"
    | "paused"
    | "stale"
    | "unsaved"
    | "wait";
  reason?: string;
  value?: number;
}
interface PlayerView {
  room: RoomView;
  way: WayOfPlaying;
  options: Options;
  status:
    "absent" | "choose-table" | "claiming" | "expected" | "gone" | "here" | "removed" | "spare";
  person?: number;
  name?: string;
  creature?: string;
  has_prizes?: boolean;
  free_creatures?: string[];
  shared?: boolean;
  table?: TableView;
  seat?: number;
  hand?: CardView[];
  task?: "challenge" | "check" | "choose" | "opening" | "retry" | "vote";
  challengers?: number[];
  may_go_next?: number[];
  second_try?: SecondTry;
  own_sum?: OwnSumView;
  quick_sums?: QuickSumsView;
  solved?: number;
  guide?: "arrows" | "full";
  draw?: DrawOffer;
  rejection?: Rejection;
  feedback?: FeedbackView;
  out_of_tokens?: boolean;
  may_deal?: boolean;
  may_finish?: boolean;
  moved_on?: boolean;
  question?: QuestionView;
  slide?: SlideView;
  has_own_game?: boolean;
  tables?: TableChoice[];
  seating?: SeatingView;
  table_device?: TableDeviceView;
  ticket_step?: TicketStepView;
}
interface RoomView {
  stage: "between" | "debrief" | "ended" | "lobby" | "playing" | "sample" | "stopped";
  paused: boolean;
  rehearsal: boolean;
  clock: ClockView | null;
  language?: string;
  between?: "briefing" | "debrief" | "move" | "plan" | "play" | "practice";
  quiet?: boolean;
  has_teacher?: boolean;
  goal_percent?: number;
}
interface ClockView {
  ms: number;
  counts: "down" | "up";
  running: boolean;
}
/**
 * What follows from the choice of a way of playing. Views send it to the browser as it is.
 */
interface WayOfPlaying {
  real_cards: boolean;
  records_calls: boolean;
  uses_devices: boolean;
  own_devices: boolean;
  shared_device: boolean;
  table_device?: boolean;
  by_ticket?: boolean;
}
/**
 * The settings and supports that a player's page needs to know.
 */
interface Options {
  print_effects: boolean;
  reminder_on_screen: boolean;
  nudge_after: number;
  turn_clock: boolean;
  offer_help: boolean;
  sound: boolean;
  speech: boolean;
  spoken: boolean;
  language: string | null;
  creatures: boolean;
  ten_frames: boolean;
}
interface TableView {
  number: number;
  phase: "challenged" | "choosing" | "closing" | "opening" | "over" | "settling" | "waiting";
  round: number;
  turn: number;
  seats: SeatView[];
  happenings: Happening[];
  direction: number;
  count: number | null;
  top: string | null;
  seat: number | null;
  turn_ms: number;
  top_choice?: number;
  pending?: CardView;
  outcome?: OutcomeView;
  decides?: boolean;
  call?: CallView;
  together?: TogetherView;
}
interface SeatView {
  person: number;
  name: string;
  cards: number;
  wins: number;
  losses?: number;
  tokens?: number;
  out?: boolean;
  bot?: boolean;
  stand_in?: boolean;
  creature?: string;
}
/**
 * Something that the whole table saw, for screens to show. `seat` did it, or was skipped or
 * chosen.
 */
interface Happening {
  n: number;
  kind:
    | "chosen"
    | "deal"
    | "draw"
    | "forfeit"
    | "handed"
    | "new-rules"
    | "opening"
    | "out"
    | "over"
    | "overturned"
    | "play"
    | "reverse"
    | "skip"
    | "upheld";
  seat?: number;
  card?: string;
  choice?: number;
  next?: number;
  count?: number;
  wrong?: number;
  before?: number;
  twist?: "bounce" | "floor" | "set";
  reached_limit?: boolean;
  past_limit?: boolean;
}
interface CardView {
  card: string;
  amounts?: number[];
  choose_next?: boolean;
}
/**
 * How a round ended. Its numbers are seats, and the winner can be the loser too.
 */
interface OutcomeView {
  won_by: ("first-at-limit" | "last-at-limit" | "last-in") | null;
  winner: number | null;
  loser: number | null;
  champion: number | null;
  lost_token: number | null;
  last_plays: LastPlay[];
  deal_in_ms: number | null;
}
interface LastPlay {
  seat: number | null;
  card: string | null;
  count: number | null;
  choice: number | null;
  next: number | null;
}
/**
 * The last call, while it can be challenged, and the challenge if there is one.
 */
interface CallView {
  turn: number;
  seat: number;
  before: number;
  card: string;
  call: number;
  choice?: number;
  challenger?: number;
  count?: number;
  was_tied?: boolean;
  left_ms?: number;
}
/**
 * The numbers of plays, for a table that tries as a team for a long round.
 */
interface TogetherView {
  plays: number;
  longest: number;
  best: number;
}
interface SecondTry {
  call: number;
  hint:
    | "by-way-of-ten"
    | "check-the-tens"
    | "count-the-jumps"
    | "mind-the-floor"
    | "mind-the-limit"
    | "ones-first"
    | "only-the-tens"
    | "read-the-card"
    | "tens-first"
    | "up-or-down";
}
interface OwnSumView {
  number: number;
  count: number;
  card: CardView;
  equals?: boolean;
  may_ask_for_steps?: boolean;
  was_a_check?: boolean;
  hides_card?: boolean;
  covers_count?: boolean;
  second_try?: SecondTry;
  step?: StepView;
}
/**
 * One step of a sum that is worked out as jumps along a number line.
 */
interface StepView {
  asks: "landing" | "rest" | "to-ten";
  jumps: number[];
  ten?: number;
  jump?: number;
  wrong?: number;
  told?: number;
  bounced?: boolean;
}
/**
 * What a player's screen shows of quick sums. The sum itself is its `own_sum`.
 */
interface QuickSumsView {
  names?: StationName[];
  called?: CalledView;
  at_station?: boolean;
  stones?: number;
  stones_passed?: number;
  sums_done?: number;
}
interface StationName {
  person: number;
  name: string;
  creature?: string;
  has_been?: boolean;
}
/**
 * The children whom the stations call next, during play.
 */
interface CalledView {
  children: Face[];
  hurries_in_ms: number | null;
}
/**
 * A person as the other players know her.
 */
interface Face {
  person: number;
  name: string;
  creature?: string;
}
/**
 * The card that the player may draw after her turn.
 */
interface DrawOffer {
  turn: number;
  confirmed: boolean;
  grace_ms: number;
  prompt: boolean;
  covers_count: boolean;
}
/**
 * Why the player's last try at this turn was handed back to her.
 */
interface Rejection {
  n: number;
  why: "card-fits" | "passes-limit";
  card: string | null;
  choice: number | null;
}
/**
 * Her latest call or check. It stays until the next card or, if wrong, her next sum.
 */
interface FeedbackView {
  turn: number;
  count: number;
  card: string;
  amount: number | null;
  call: number;
  result: number;
  correction?: string;
  line?: NumberLine;
}
/**
 * Signed jumps that lead from `start` to `end`.
 */
interface NumberLine {
  start: number;
  end: number;
  jumps: number[];
}
interface QuestionView {
  number: number;
  text: string;
}
interface SlideView {
  id: string;
  showings: number;
}
/**
 * A table that a shared device can be put at.
 */
interface TableChoice {
  number: number;
  names: string[];
  creatures: (string | null)[];
  has_a_device: boolean;
}
/**
 * The children who may tap themselves in the order in which they sit, between rounds.
 */
interface SeatingView {
  is_due: boolean;
  here: Face[];
  others: Face[];
}
interface TableDeviceView {
  deal?: DealView;
  may_undo?: boolean;
  solved?: number;
  may_reverse?: boolean;
  hands?: {
    [k: string]: number | null;
  };
  leaving?: SeatChange;
  coming?: SeatChange;
}
/**
 * What to do with the real cards before the next round.
 */
interface DealView {
  dealer: Face;
  hand_size: number;
  turn_up: boolean;
  cards: CardView[];
  left_out: string[];
  only_these: boolean;
}
/**
 * People who leave for another table, or come from one. There are no `names` if not known.
 */
interface SeatChange {
  table: number;
  names: string[];
}
/**
 * Where a table that plays a workshop on a ticket has got to.
 */
interface TicketStepView {
  number: number;
  title: string;
  is_last: boolean;
  may_go_back: boolean;
}
interface ConsoleView {
  room: RoomView;
  way: WayOfPlaying;
  is_lesson: boolean;
  settings: Settings;
  plans: Plan[] | null;
  plan: Plan | null;
  most_tables: number | null;
  table_devices: number;
  tickets: TicketRow[] | null;
  ticket_trouble: ("mixes-tables" | "outdated" | "retimed") | null;
  locked: boolean;
  asleep: boolean;
  rules: string;
  class_id: number | null;
  people: PersonRow[];
  tables: TableRow[];
  apart: [number, number][];
  class_apart: [number, number][];
  goal: number;
  right_sums: number;
  class_level: ("classroom" | "take-away" | "ten" | "twenty") | null;
  title: string;
  theme: ("change" | "merger" | "speaking-up" | "together") | null;
  steps: StepRow[];
  timing: Timing | null;
  planned_minutes: number;
  step: number;
  next_step: number | null;
  step_left_ms: number | null;
  class_round: ClassRoundPanel | null;
  slide: string | null;
  question: number | null;
  page: number;
  voting: boolean;
  guesses_first: boolean;
  slides_shown: string[];
  started: boolean;
  moves: TableMove[];
  lone_children: LoneChildRow[];
  quick_sums: QuickSumsPanel | null;
  revision: number;
  asked: (TwoDevices | DisputedCalls | Namesakes | Unlisted)[];
  returning: number[];
  newcomers: number;
  waiting_devices: number;
  needs: NeedRow[];
  longest: {
    [k: string]: number;
  };
  typed_longest: {
    [k: string]: number;
  };
  hides_a_lone_child: boolean;
}
/**
 * One way to run a lesson with what the teacher has. Its numbers are of tables, by kind.
 */
interface Plan {
  name: "mixed" | "own" | "passed" | "stations" | "tables";
  children: number;
  own_devices: number;
  table_devices: number;
  cards_only: number;
  passed_round: number;
  stations: number;
  unseen: number;
}
interface TicketRow {
  title: string;
  table: number | null;
  sums: number | null;
  rounds: number;
  is_partial: boolean;
}
interface PersonRow {
  id: number;
  name: string;
  role: "bot" | "host" | "player" | "simulated";
  status: "absent" | "expected" | "here" | "removed";
  table: number | null;
  calls: number;
  right: number;
  quick_sums?: number;
  offline?: boolean;
  stand_in?: boolean;
  slipping?: boolean;
  experienced?: boolean;
  remote?: boolean;
  automatic_draws?: boolean;
  no_own_sums?: boolean;
  spoken?: boolean;
  untimed?: boolean;
  language?: string;
  level?: "classroom" | "take-away" | "ten" | "twenty";
  short?: string;
  told_apart?: string;
  is_a_chair?: boolean;
  unlisted?: boolean;
}
interface TableRow {
  number: number;
  members: number[];
  way: WayOfPlaying;
  phase: "challenged" | "choosing" | "closing" | "opening" | "over" | "settling" | "waiting";
  rules: string;
  count: number | null;
  awaited: number | null;
  stalled: boolean;
  turn_ms: number;
  rounds: number;
  rounds_in_step: number;
  round_ms: number;
  mean_round_ms: number | null;
  turn_pace_ms: number | null;
  pace_ms: number;
  may_undo: boolean;
  listening: ListeningView | null;
}
interface ListeningView {
  turn: number;
  limit: number | null;
  order: number[];
  count?: number;
  person?: number;
  passed_over?: number[];
  direction?: number;
  sums?: SumToHear[];
  last?: HeardCall;
}
/**
 * A card on a count, with the answer that the teacher is listening for.
 */
interface SumToHear {
  count: number;
  card: string;
  amount: number | null;
  result: number;
  choice?: number;
}
interface HeardCall {
  person: number;
  sum: SumToHear;
  call: number;
}
interface StepRow {
  kind: "briefing" | "debrief" | "move" | "plan" | "play" | "practice";
  title: string;
  minutes: number;
  rules: string | null;
  silent: boolean;
  tables: number[];
  secret_sets: number;
  table_decides: boolean;
  together: boolean;
  quiet: boolean;
  fixed: boolean;
  left_out: boolean;
}
/**
 * The minutes to which a room's run sheet was fitted, and what they leave for each slide.
 */
interface Timing {
  minutes: number;
  slides: TimedSlide[];
}
interface TimedSlide {
  id: string;
  name: string;
  minutes: number;
}
/**
 * The round on the host's console, with what only she is told.
 */
interface ClassRoundPanel {
  round: ClassRoundView;
  usual_card: string | null;
  lean: string;
  leans: LeanRow[];
  resumes_play: boolean;
}
interface ClassRoundView {
  shown: number;
  beat: "ask" | "choose" | "count" | "jumps" | "over";
  may_go_back: boolean;
  is_for_pupils: boolean;
  opponent: "bot" | "host";
  count: number;
  limit: number;
  turn: ("bot" | "class" | "host") | null;
  top: OpenCard | null;
  hand: OpenCard[];
  sum: ClassSum | null;
  winner: ("bot" | "class" | "host") | null;
  stuck: ("bot" | "class" | "host") | null;
}
/**
 * A card that lies face up, with what it does.
 */
interface OpenCard {
  card: string;
  label: string;
  amounts: number[];
}
interface ClassSum {
  card: OpenCard;
  amount: number | null;
  sign: ("=" | "→") | null;
  jumps: number[] | null;
  result: number | null;
  words: string;
}
interface LeanRow {
  key: string;
  title: string;
  children: number;
}
/**
 * The people who move from table `source` to table `to`. It names none if they never joined.
 */
interface TableMove {
  source: number;
  to: number;
  people: number[];
}
/**
 * A child who is alone at the lowest level of her table, and the teacher's plan for her.
 */
interface LoneChildRow {
  person: number;
  level: "classroom" | "take-away" | "ten" | "twenty";
  others: number | null;
  their_level: ("classroom" | "take-away" | "ten" | "twenty") | null;
  plan: "apart" | "down" | "up";
}
/**
 * What the console shows of quick sums.
 */
interface QuickSumsPanel {
  are_on: boolean;
  are_advised: boolean;
  stations: number;
  called: CalledView | null;
  yet_to_go: number;
  groups_are_older: boolean;
  rows: QuickSumsRow[];
}
/**
 * How one child who has begun her quick sums is doing.
 */
interface QuickSumsRow {
  person: number;
  sums: number;
  has_been?: boolean;
  found?: "classroom" | "take-away" | "ten" | "twenty";
  scores?: LevelScore[];
  missed?: string[];
  is_automatic?: boolean;
}
interface LevelScore {
  level: "classroom" | "take-away" | "ten" | "twenty";
  right: number;
  total: number;
}
/**
 * Asks who has been playing under a name that a second device wants.
 */
interface TwoDevices {
  about: "two-devices";
  person: number;
  likely: number[];
}
/**
 * Asks who made the calls under this name, on a device that has since lost it.
 */
interface DisputedCalls {
  about: "disputed-calls";
  dispute: number;
  person: number;
  calls: number;
  likely: number[];
  by_a_guest: boolean;
}
/**
 * Asks whether two people with one name are one child who joined again.
 */
interface Namesakes {
  about: "namesakes";
  newcomer: number;
  earlier: number;
}
/**
 * Asks whether a typed name may go on the projector, or is really one of the pupils.
 */
interface Unlisted {
  about: "unlisted";
  person: number;
  likely: number[];
}
/**
 * One thing to teach, and the people who need it.
 */
interface NeedRow {
  topic: string;
  title: string;
  teach: string;
  people: number[];
  has_example: boolean;
}
interface ProjectorView {
  room: RoomView;
  way: WayOfPlaying;
  is_lesson: boolean;
  locked: boolean;
  title: string;
  step: string;
  coming: string;
  rules_tables: number[];
  waiting: string[];
  waiting_creatures: (string | null)[];
  shows_rules: boolean;
  tables: LiveTable[];
  wins: WinView[];
  rounds: number;
  asleep: boolean;
  goal: number;
  pieces: number | null;
  right_sums: number;
  called: CalledView | null;
  class_round: ClassRoundView | null;
  how_to_start: HowToStart | null;
  slide: string | null;
  page: number;
  showings: number;
  collecting: boolean;
  finishing: boolean;
  moves: MoveView[];
  longest: LongestRound[];
}
interface LiveTable {
  number: number;
  names: string[];
  creatures: (string | null)[];
  is_unrecorded: boolean;
  has_handed_in: boolean;
  is_dealt: boolean;
  count: number | null;
  nearness: number;
  on_turn: number | null;
  winner: number | null;
}
interface WinView {
  round: number;
  table: number;
  name: string;
  creature: string | null;
}
interface HowToStart {
  left_out: string[];
  hand_size: number;
  turns_up: boolean;
  turned_up: StartingPlay | null;
  first_play: StartingPlay | null;
}
interface StartingPlay {
  card: string;
  amount: number;
  count: number;
}
interface MoveView {
  source: number;
  to: number;
  names: string[];
}
interface LongestRound {
  table: number;
  plays: number;
}
/**
 * The contents of a reminder card, and the few facts that a page needs to show a sum.
 */
interface Reminder {
  title: string;
  limit: number;
  labels: {
    [k: string]: string;
  };
  cards: CardLine[];
  lines: string[];
  strip: Strip;
  summary: string;
  negative: boolean;
  secret: boolean;
  amounts: {
    [k: string]: number[];
  };
  equals_from: number | null;
}
/**
 * One line of the card: the ranks, or single cards such as `AS`, that share an effect.
 */
interface CardLine {
  ranks: string[];
  text: string;
}
/**
 * The short form of a reminder card, which fits above the keypad on a phone.
 */
interface Strip {
  cards: CardLine[];
  text: string;
}
interface PageData {
  prefix: string;
  static: string;
  oneDevice: boolean;
}
/**
 * The data of a page that follows a room live.
 */
interface RoomPage {
  prefix: string;
  static: string;
  oneDevice: boolean;
  code: string;
  screen: "assist" | "console" | "player" | "projector" | "watch";
  for: number | null;
  permission: ("co-host" | "co-hosts-phone" | "host" | "phone" | "projector") | null;
  followsRoom: boolean;
  devicesLanguage: string;
  followsChild: boolean;
  isPractice: boolean;
  playsAlone: boolean;
  isWorkshop: boolean;
  showsCode: boolean;
  sharesDevices: boolean;
  onATicket: boolean;
  languages: {
    [k: string]: string;
  };
}
/**
 * The data of the console, which is the host's page for a room.
 */
interface ConsolePage {
  prefix: string;
  static: string;
  oneDevice: boolean;
  code: string;
  screen: "assist" | "console" | "player" | "projector" | "watch";
  for: number | null;
  permission: ("co-host" | "co-hosts-phone" | "host" | "phone" | "projector") | null;
  followsRoom: boolean;
  devicesLanguage: string;
  followsChild: boolean;
  isPractice: boolean;
  playsAlone: boolean;
  isWorkshop: boolean;
  showsCode: boolean;
  sharesDevices: boolean;
  onATicket: boolean;
  languages: {
    [k: string]: string;
  };
  seat: number | null;
  isHost: boolean;
  mayChooseClass: boolean;
  isPrivate: boolean;
  hasReports: boolean;
  classes: ClassChoice[];
  rules: RulesOnOffer;
  themes: ThemeChoice[];
  ways: {
    [k: string]: WayOfPlaying;
  };
  presets: {
    [k: string]: {};
  };
  levels: {
    [k: string]: string;
  };
}
interface ClassChoice {
  id: number;
  name: string;
}
/**
 * The rule sets from which a host can choose for a room.
 */
interface RulesOnOffer {
  choices: RulesChoice[];
  edited: string[];
  erased: string[];
}
interface RulesChoice {
  name: string;
  title: string;
  summary: string;
  is_folded: boolean;
}
/**
 * One of the ready-made workshops.
 */
interface ThemeChoice {
  theme: "change" | "merger" | "speaking-up" | "together";
  name: string;
  about: string;
}
interface Slide {
  id: string;
  title: string;
  minutes: number;
  notes: string;
  question: number | null;
  answered: boolean;
  guess: Guess | null;
}
/**
 * A question that participants may guess at before they see a figure, and its true answer.
 */
interface Guess {
  question: string;
  truth: number;
  unit: string;
}
/**
 * A slide that is not among those to be shown, with the reason for the host.
 */
interface LeftOut {
  name: string;
  why: string;
  slide: Slide | null;
}
/**
 * What has been sent in for the slide that is up.
 */
interface SentIn {
  slide: string | null;
  answers: Gathered[];
  pages: number;
  guesses: number;
}
/**
 * All the answers to one question that say the same, but for capitals and punctuation.
 */
interface Gathered {
  key: string;
  text: string;
  times: number;
  shown: boolean;
  votes: number;
  size: number;
}
/**
 * The slide that is up, or in its place what people are asked to do.
 */
interface PhoneSlide {
  html?: string;
  guess?: GuessWanted;
  ballot?: Ballot;
}
/**
 * Asks people to guess a slide's figure before it is shown.
 */
interface GuessWanted {
  slide: string;
  question: string;
  unit: string;
}
/**
 * Asks people to vote on the answers to a question. Equal answers are gathered into one.
 */
interface Ballot {
  question: number;
  title: string;
  answers: Gathered[];
}
interface NewLink {
  url: string;
  qr: string;
}
interface ResultsTaken {
  lines: ResultsLine[];
  progress: string;
}
/**
 * What became of one set of results.
 */
interface ResultsLine {
  text: string;
  is_refused?: boolean;
  is_new?: boolean;
  report?: string;
}
/**
 * How a workshop stands against the minutes that it was fitted to.
 */
interface Timekeeping {
  behind: number;
  left_ms: number;
  slide_ms: number;
  offer: CatchUpOffer | null;
}
interface CatchUpOffer {
  wanted: CatchUpWanted;
  left_out: string[];
  shortened: string[];
  minutes: number;
}
/**
 * Names an offer, so that the host gets only the cuts that she saw, and only once.
 */
interface CatchUpWanted {
  behind: number;
  key: string;
}
interface NewAnswer {
  id: string;
  question: number;
  text: string;
  asked?: string;
  delayed?: boolean;
}
interface NewVote {
  question: number;
  key: string;
  delayed?: boolean;
}
interface NewGuess {
  slide: string;
  value: number;
  delayed?: boolean;
}
/**
 * The answers that the host ticked, each named so that none is shown without her seeing it.
 */
interface AnswersToShow {
  question: number;
  keys: string[];
  shown: boolean;
}
interface LinkWanted {
  kind: "co-host" | "phone" | "projector";
}
/**
 * A press of Next or Back, by a button or a clicker.
 */
interface SlideTurn {
  slide: string | null;
  page: number;
  back?: boolean;
  guess?: boolean | null;
}
