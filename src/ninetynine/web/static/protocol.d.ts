// What the server sends. The Python side is in rooms/*_view.py and server/live/screen.py.
// A field that has its default value is left out.

type Stage = "lobby" | "sample" | "playing" | "stopped" | "debrief" | "ended";
type Phase = "waiting" | "opening" | "choosing" | "settling" | "over";
type Status = "expected" | "here" | "absent" | "removed";
type Ask = { do: string; [field: string]: unknown };
type Answer = { id: string | null; refused?: string; reason?: string; value?: number };
type Frame<View> = { n?: number; view?: View; rules?: Reminder; answers?: Answer[]; ping?: true };

interface PageData {
  prefix: string;
  code: string;
  screen: "player" | "console" | "projector" | "watch" | "assist";
  for?: number | null;
  followsRoom?: boolean;
  words?: Record<string, string>;
  languages: Record<string, string>;
  seat: number | null;
  isHost: boolean;
  classes: { id: number; name: string }[];
  rules: { name: string; title: string; summary: string }[];
}

interface Reminder {
  title: string;
  limit: number;
  labels: Record<string, string>;
  cards: { ranks: string[]; text: string }[];
  lines: string[];
  summary: string;
  goal: string;
  negative: boolean;
}

interface RoomView {
  stage: Stage;
  paused: boolean;
  rehearsal: boolean;
  devices: "own" | "table" | "none";
  clock: { ms: number; counts: "down" | "up"; running: boolean } | null;
  language: string;
}

interface CardView { card: string; amounts?: number[] }
interface NumberLine { start: number; end: number; jumps: number[] }
interface TableChoice { number: number; names: string[] }

interface SeatView {
  person: number;
  name: string;
  cards: number;
  wins: number;
  losses?: number;
  tokens?: number;
  out?: true;
  bot?: true;
  stand_in?: true;
}

interface Happening {
  n: number;
  kind: "deal" | "new-rules" | "opening" | "play" | "skip" | "reverse" | "draw" | "handed"
    | "forfeit" | "out" | "over";
  seat?: number;
  card?: string;
  count?: number;
  wrong?: number;
}

interface OutcomeView {
  won_by: "last-in" | "last-at-limit" | "first-at-limit" | null;
  winner: number | null;
  loser: number | null;
  champion: number | null;
  deal_in_ms: number | null;
}

interface TableView {
  number: number;
  phase: Phase;
  round: number;
  turn: number;
  seats: SeatView[];
  happenings: Happening[];
  direction: number;
  count: number | null;
  top: string | null;
  seat: number | null;
  turn_ms: number;
  pending?: CardView;
  held?: true;
  outcome?: OutcomeView;
}

interface FeedbackView {
  turn: number;
  count: number;
  card: string;
  amount: number | null;
  call: number;
  result: number;
  line?: NumberLine;
}

interface Options {
  print_effects: boolean;
  reminder_on_screen: boolean;
  nudge_after: number;
  turn_clock: boolean;
  offer_help: boolean;
  sound: boolean;
  speech: boolean;
}

interface PlayerView {
  room: RoomView;
  options: Options;
  status: Status | "claiming" | "choose-table" | "gone";
  person?: number;
  name?: string;
  shared?: true;
  table?: TableView;
  seat?: number;
  hand?: CardView[];
  task?: "opening" | "choose" | "retry" | "check";
  first_turn?: true;
  draw?: { turn: number; confirmed: boolean; prompt: boolean };
  comeback?: { n: number; why: "passes-limit" | "card-fits"; card: string | null };
  feedback?: FeedbackView;
  out_of_tokens?: true;
  may_deal?: true;
  question?: { number: number; text: string };
  tables?: TableChoice[];
}

interface SampleView {
  table: TableView;
  hands: CardView[][];
  sum: {
    count: number; card: string; amount: number | null; result: number; line: NumberLine;
    words: string;
  } | null;
}

interface ProjectorView {
  room: RoomView;
  locked: boolean;
  title: string;
  step: string;
  coming: string;
  rules_tables: number[];
  waiting: string[];
  tables: TableChoice[];
  goal: number;
  right_sums: number;
  sample: SampleView | null;
  slide: string | null;
  showings: number;
  finishing: boolean;
}

interface Settings extends Options {
  devices: RoomView["devices"];
  table_size: number;
  teaching: boolean;
  second_try: boolean;
  draws: "automatic" | "remembered";
  first_round_reminder: boolean;
  draw_grace: number;
  everyone_checks: boolean;
  check_seconds: number;
  deal_after: number;
  stand_in_after: number;
  goal: number;
  pace_minutes: number | null;
  at_limit: "now" | "after-round";
  language: string;
}

interface PersonRow {
  id: number;
  name: string;
  role: "player" | "host" | "bot" | "simulated";
  status: Status;
  table: number | null;
  calls: number;
  right: number;
  offline?: true;
  stand_in?: true;
  slipping?: true;
  experienced?: true;
  remote?: true;
  automatic_draws?: true;
  claimed?: true;
  told_apart?: string;
  unlisted?: boolean;
}

interface TableRow {
  number: number;
  members: number[];
  phase: Phase;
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
  may_undo: boolean;
}

interface StepRow {
  kind: "briefing" | "practice" | "play" | "debrief";
  title: string;
  minutes: number;
  rules: string | null;
  silent: boolean;
  tables: number[];
}

interface ConsoleView {
  room: RoomView;
  settings: Settings;
  locked: boolean;
  rules: string;
  class_id: number | null;
  people: PersonRow[];
  tables: TableRow[];
  apart: [number, number][];
  pace_ms: number;
  right_sums: number;
  title: string;
  steps: StepRow[];
  step: number;
  step_left_ms: number | null;
  sample: SampleView | null;
  slide: string | null;
  question: number | null;
}

interface SlideRow {
  id: string;
  title: string;
  minutes: number;
  notes: string;
  question: number | null;
  answered: boolean;
}

interface GivenAnswer { id: string; question: number; text: string; shown: boolean }
