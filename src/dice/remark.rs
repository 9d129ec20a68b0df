//! How a roll was read, where that is not plain from its table.

#[derive(Debug, Clone, PartialEq)]
pub enum RollRemark {
    NoTableCalled(String),
    NoTableForDepth { name: String, depth: i64, used: String, is_deepest: bool },
    NoFreshRow { table: String },
    PastTheEnd { total: i64, table: String, rolled_again_on: Option<String> },
    RowIsSpent { row: String, is_barred_by_its_table: bool },
    RowsOverlap { total: i64, table: String, lines: [usize; 2] },
    NoRowCovers { total: i64, table: String, nearest_line: usize },
    BossIsDue,
    ClueMisled,
    EntranceNeedsAnExit,
    ExitsFitted { rolled: usize, count: usize, budget: u32 },
}

impl std::fmt::Display for RollRemark {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::NoTableCalled(name) => {
                write!(f, "there is no table \"{name}\", so the name is left as it stands")
            }
            Self::NoTableForDepth { name, depth, used, is_deepest } => {
                let which = if *is_deepest { "deepest" } else { "nearest" };
                write!(f, "there is no table of {name} for depth {depth}, ")?;
                write!(f, "so the {which} is used: \"{used}\"")
            }
            Self::NoFreshRow { table } => {
                write!(f, "{table} has no fresh row within reach, so an old one comes again")
            }
            Self::PastTheEnd { total, table, rolled_again_on: Some(dice) } => {
                write!(f, "{total} is past the end of {table}, so it is rolled again on {dice}")
            }
            Self::PastTheEnd { total, table, rolled_again_on: None } => {
                write!(f, "{total} is past the end of {table}, so its last row is taken")
            }
            Self::RowIsSpent { row, is_barred_by_its_table: true } => {
                write!(f, "\"{row}\" cannot come twice, so it is rolled again")
            }
            Self::RowIsSpent { row, .. } => {
                write!(f, "\"{row}\" has come up before, so it is rolled again")
            }
            Self::RowsOverlap { total, table, lines: [first, second] } => write!(
                f,
                "lines {first} and {second} of {table} both have {total}, and the earlier is taken"
            ),
            Self::NoRowCovers { total, table, nearest_line } => write!(
                f,
                "no row of {table} covers {total}, so the nearest is taken, on line {nearest_line}"
            ),
            Self::BossIsDue => write!(f, "this is the last room, and the boss has not been met"),
            Self::ClueMisled => write!(f, "the clue misled"),
            Self::EntranceNeedsAnExit => write!(f, "an entrance with no exits is rolled again"),
            Self::ExitsFitted { rolled, count, budget } => {
                let moved = if count > rolled { "raised" } else { "lowered" };
                write!(f, "the exits are {moved} from {rolled} to {count}, ")?;
                write!(f, "to close at room {budget}")
            }
        }
    }
}
