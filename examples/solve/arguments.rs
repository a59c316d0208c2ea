//! The command line.

use clap::{Args, Parser, Subcommand};
use impartial::{
    AllBut, Bachet, Euclid, FibonacciNim, GeneralizedWythoff, GrundysGame, MooresNim, Nim, Octal,
    Race, StaircaseNim, Subtraction, TakeAndBreak, Wythoff,
};

use crate::report::Answer;
use crate::request::Request;
use crate::support::Failure;
use crate::support::input::{NUMBER_HELP, Reader, small};
use crate::support::rules::{self, Limits};
use crate::{coins, graph, hackenbush, tartan, welter};

/// Says who wins a position, why, and by which moves.
#[derive(Parser)]
#[command(name = "solve", after_help = NUMBER_HELP)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    game: Game,
    /// Whoever makes the last move loses.
    #[arg(long, global = true)]
    pub(crate) misere: bool,
    /// Also print the Sprague-Grundy value.
    #[arg(long, global = true, conflicts_with = "misere")]
    pub(crate) grundy: bool,
    /// Also find a move to this Sprague-Grundy value, as one would in a sum of games.
    #[arg(long, global = true, value_name = "VALUE", conflicts_with = "misere")]
    pub(crate) to_grundy: Option<String>,
    /// Print huge numbers in full.
    #[arg(long, global = true)]
    pub(crate) all_digits: bool,
    /// The most winning moves to list. A huge heap can have 10^1000.
    #[arg(long, global = true, value_name = "COUNT", value_parser = small, default_value_t = 100)]
    pub(crate) max_moves: u64,
    #[command(flatten)]
    pub(crate) limits: Limits,
}

#[derive(Subcommand)]
enum Game {
    /// Two heaps. Take any number from one, or the same number from both.
    Wythoff(Position),
    /// One heap. Take 1 to K tokens.
    Bachet {
        /// The largest take.
        #[arg(long, short = 'k', value_name = "K")]
        max_take: String,
        #[command(flatten)]
        position: Position,
    },
    /// A running total. Add 1 to K, up to the target.
    Race {
        /// The total that ends the race.
        #[arg(long, short)]
        target: String,
        /// The largest step.
        #[arg(long, short = 'k', value_name = "K")]
        max_step: String,
        /// The total so far, or - to read a total from each line of standard input.
        #[arg(default_value = "0")]
        total: String,
    },
    /// Any number of heaps. Take from one.
    Nim {
        /// The largest take, if there is one.
        #[arg(long, short = 'k', value_name = "K")]
        max_take: Option<String>,
        #[command(flatten)]
        position: Position,
    },
    /// Any number of heaps. A move takes from one heap a number of tokens that is in a set.
    Subtraction {
        /// The takes, such as 2,4,7.
        set: String,
        #[command(flatten)]
        position: Position,
    },
    /// Any number of heaps. Take from one and perhaps split it, as a code allows.
    Octal {
        /// A code such as 0.77, or kayles, dawsons-chess, dawsons-kayles, treblecross or officers.
        code: String,
        #[command(flatten)]
        position: Position,
    },
    /// Any number of heaps. Take from one and break the rest into parts, as a general code allows.
    TakeAndBreak {
        /// A code such as 0.3F, 4.[3] or 8!.0, or laskers-nim or grundys-game.
        code: String,
        #[command(flatten)]
        position: Position,
    },
    /// Any number of heaps. A move takes from one heap any number of tokens that is not in a set.
    AllBut {
        /// The forbidden takes, such as 2,3,7.
        set: String,
        #[command(flatten)]
        position: Position,
    },
    /// Grundy's game. Split one heap into two of different sizes.
    #[command(name = "grundys-game")]
    Grundys(Position),
    /// Two heaps. Take any number from one, or take from both so that the two takes differ by less than T.
    GeneralizedWythoff {
        /// The bound on the difference. 1 gives Wythoff's game.
        #[arg(long, short, value_name = "T")]
        tolerance: String,
        #[command(flatten)]
        position: Position,
    },
    /// One heap, and perhaps the largest take allowed. Take at most twice the last take.
    FibonacciNim(Position),
    /// Two heaps. Take a multiple of the smaller from the larger, and win by emptying one.
    Euclid(Position),
    /// Any number of heaps. Take from up to K of them.
    MooresNim {
        /// The most heaps that a move takes from.
        #[arg(long, short = 'k', value_name = "K", value_parser = small)]
        max_heaps: u64,
        #[command(flatten)]
        position: Position,
    },
    /// The steps of a staircase, lowest first. Move tokens one step down.
    StaircaseNim(Position),
    Coins(coins::Arguments),
    Tartan(tartan::Arguments),
    Welter(welter::Arguments),
    Hackenbush(hackenbush::Arguments),
    Graph(graph::Arguments),
}

#[derive(Args)]
struct Position {
    /// The position's numbers, or - to read a position from each line of standard input.
    heaps: Vec<String>,
}

impl Arguments {
    pub(crate) fn run(&self, request: &mut Request<'_>) -> Result<(), Failure> {
        let (budget, reader) = (self.limits.budget(), &mut request.reader);
        let (game, position): (Box<dyn Answer>, &[String]) = match &self.game {
            Game::Coins(arguments) => return arguments.run(request),
            Game::Tartan(arguments) => return arguments.run(request),
            Game::Welter(arguments) => return arguments.run(request),
            Game::Hackenbush(arguments) => return arguments.run(request),
            Game::Graph(arguments) => return arguments.run(request),
            Game::Wythoff(position) => {
                (Box::new(Wythoff::new().with_budget(budget)), &position.heaps)
            }
            Game::Subtraction { set, position } => {
                let (takes, heaps) = set_and_heaps(set, position, reader)?;
                (Box::new(Subtraction::new(takes)?.with_budget(budget)), heaps)
            }
            Game::AllBut { set, position } => {
                let (takes, heaps) = set_and_heaps(set, position, reader)?;
                (Box::new(AllBut::new(takes)?.with_budget(budget)), heaps)
            }
            Game::TakeAndBreak { code, position } => {
                let (code, heaps) = rules::rejoin(code, &position.heaps);
                (Box::new(TakeAndBreak::new(rules::code(&code))?.with_budget(budget)), heaps)
            }
            Game::Octal { code, position } => {
                let (code, heaps) = rules::rejoin(code, &position.heaps);
                if rules::is_grundys_game(&code) {
                    (Box::new(GrundysGame::new().with_budget(budget)), heaps)
                } else {
                    (Box::new(Octal::new(&code)?.with_budget(budget)), heaps)
                }
            }
            Game::GeneralizedWythoff { tolerance, position } => (
                Box::new(GeneralizedWythoff::new(reader.natural(tolerance)?)?.with_budget(budget)),
                &position.heaps,
            ),
            Game::FibonacciNim(position) => {
                (Box::new(FibonacciNim::new().with_budget(budget)), &position.heaps)
            }
            Game::Euclid(position) => (Box::new(Euclid::new()), &position.heaps),
            Game::MooresNim { max_heaps, position } => (
                Box::new(MooresNim::new((*max_heaps).try_into()?)?.with_budget(budget)),
                &position.heaps,
            ),
            Game::StaircaseNim(position) => (Box::new(StaircaseNim::new()), &position.heaps),
            Game::Grundys(position) => {
                (Box::new(GrundysGame::new().with_budget(budget)), &position.heaps)
            }
            Game::Bachet { max_take, position } => {
                (Box::new(Bachet::new(reader.natural(max_take)?)?), &position.heaps)
            }
            Game::Race { target, max_step, total } => {
                let race = Race::new(reader.natural(target)?, reader.natural(max_step)?)?;
                (Box::new(race), std::slice::from_ref(total))
            }
            Game::Nim { max_take: None, position } => (Box::new(Nim::new()), &position.heaps),
            Game::Nim { max_take: Some(most), position } => {
                (Box::new(Nim::new().with_max_take(reader.natural(most)?)?), &position.heaps)
            }
        };
        request.answer(&*game, position)
    }
}

fn set_and_heaps<'a>(
    set: &str,
    position: &'a Position,
    reader: &mut Reader,
) -> Result<(Vec<u64>, &'a [String]), Failure> {
    let (set, heaps) = rules::rejoin(set, &position.heaps);
    let takes = rules::takes(&set, reader)?;
    if heaps.len() > 1 && set.bytes().all(|byte| byte.is_ascii_digit()) {
        let advice = "Write a set with commas, as 2,4,7, or a set of one in braces, as {2}";
        return Err(
            format!("it is ambiguous where the set ends and the heaps start. {advice}").into()
        );
    }
    Ok((takes, heaps))
}
