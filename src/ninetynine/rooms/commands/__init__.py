"""Commands: what can be asked of a room, by a browser or by the server itself.

A command may be refused. If it is not, it gives events, and only those are stored. Each module
here has the commands of one job. The unions below say which code decides a command, and a new
command goes into exactly one of them.
"""

from typing import get_args

from ninetynine.rooms.commands.class_round import CloseClassRound, DealClassRound, StepClassRound
from ninetynine.rooms.commands.identity import (
    AcceptNames,
    AddNames,
    AdmitWaiting,
    ClearNewcomers,
    Credit,
    GiveCalls,
    GiveName,
    HandOver,
    LetBackIn,
    ReallyIs,
    Relabel,
    Rename,
    ResolveClaim,
    SamePerson,
    SettleDispute,
    Swap,
    SwapNames,
    TellApart,
    Uncredit,
)
from ninetynine.rooms.commands.lesson import (
    ChooseClass,
    Enrol,
    Mark,
    PlanForLoneChild,
    RecallTerm,
    SetClassPairs,
    Support,
)
from ninetynine.rooms.commands.moves import (
    AnswerOwnSum,
    AskForSteps,
    Call,
    CallOpening,
    CantPlay,
    Challenge,
    Check,
    ConfirmOffer,
    DealNext,
    DrawCard,
    Finish,
    LeaveDraw,
    Retry,
    Vote,
    WithdrawChallenge,
)
from ninetynine.rooms.commands.moves import ForSeat as ForSeat
from ninetynine.rooms.commands.quick_sums import (
    GiveLevelFound,
    LeaveStation,
    OfferQuickSums,
    RepeatQuickSums,
    SetAtStation,
    TakeStation,
)
from ninetynine.rooms.commands.real_cards import (
    BreakOff,
    Hear,
    Listen,
    SetChairs,
    SetCount,
    SetTableDevices,
    SitInOrder,
    SkipSums,
    TakeBack,
    TurnUp,
)
from ninetynine.rooms.commands.real_cards import ForTable as ForTable
from ninetynine.rooms.commands.running import (
    AddTime,
    ChooseRules,
    Configure,
    Due,
    End,
    Pause,
    Redeal,
    RenewRules,
    Replan,
    SetRules,
    TapRound,
    Tick,
    UpdateRules,
    Wake,
)
from ninetynine.rooms.commands.seating import (
    AddBot,
    Arrive,
    ChooseTable,
    CloseEmptyTables,
    Join,
    KeepApart,
    LeaveSeat,
    Lock,
    Place,
    Readmit,
    Remove,
    Seat,
    SeatPlayers,
    SetAway,
    TakeDeviceAway,
    TakeSeat,
    Vacate,
)
from ninetynine.rooms.commands.tickets import SetTicket, TakeStep
from ninetynine.rooms.commands.workshop import (
    ChooseRunSheet,
    FitRunSheet,
    GoToStep,
    SetRunSheet,
    Show,
    TypeLongest,
)

SeatCommand = (
    Call | CallOpening | Retry | Check | CantPlay | DrawCard | ConfirmOffer | LeaveDraw | DealNext
    | Finish | AnswerOwnSum | AskForSteps | Challenge | WithdrawChallenge | Vote
)  # fmt: skip
"""A player's moves, decided in `deciding/turns.py`."""

TableCommand = (
    SitInOrder | SetChairs | TurnUp | TakeBack | SetCount | BreakOff | SkipSums | Listen | Hear
)
"""What is asked for a whole table, decided in `deciding/table_device.py`."""

RoomCommand = (
    SeatCommand | Configure | AddBot | Mark | KeepApart | Place | Remove | Readmit
    | DealClassRound | StepClassRound | CloseClassRound
    | Redeal | TapRound | Pause | Lock | AddTime | GoToStep | Show | End | Wake
    | CloseEmptyTables | TellApart | Join | Arrive | Swap | HandOver | Vacate | Credit | Uncredit
    | SetClassPairs | Support | RecallTerm | Relabel | SetRules | SetRunSheet | RenewRules | Seat
    | SetAway | Due | Tick | OfferQuickSums | RepeatQuickSums | SetAtStation | GiveLevelFound
    | PlanForLoneChild | TableCommand | SetTableDevices | Replan | SetTicket
    | TakeStep | TypeLongest
)  # fmt: skip
"""Commands that need only the room's state, decided in `deciding/batch.py`."""

PeopleCommand = (
    ChooseTable | LeaveSeat | GiveName | TakeSeat | AddNames | Rename | AcceptNames | ReallyIs
    | GiveCalls
    | SettleDispute | SwapNames | SamePerson | ResolveClaim | LetBackIn | ClearNewcomers
    | AdmitWaiting | Enrol | TakeStation | LeaveStation | TakeDeviceAway
)  # fmt: skip
"""Commands that also change names or devices, carried out in `people/dispatch.py`."""

LookupCommand = SeatPlayers | ChooseRules | ChooseRunSheet | FitRunSheet | UpdateRules | ChooseClass
"""Commands that need more than a room has. `live/lookups.py` turns each into one of the others."""

Command = RoomCommand | PeopleCommand | LookupCommand

FROM_BROWSERS: tuple[type[Command], ...] = tuple(
    command for command in get_args(Command) if command.sent_by != "server"
)
"""The commands that a browser may send. The server's own are never decoded."""
