//! What happened while days passed: a line for each move, with its cause.

use super::narrator::Narrator;
use crate::dungeon::{DeedKind, LinkKind};
use crate::generate::plan::{Cause, Move, News, Posting, Room};
use crate::words::{capitalised, counted, grouped, listed};

impl std::fmt::Display for Room {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.mention.fmt(f)
    }
}

fn all(rooms: &[Room]) -> String {
    listed(&rooms.iter().map(Room::to_string).collect::<Vec<_>>())
}

impl Narrator<'_> {
    pub fn news(&mut self, news: News) {
        let (number, words) = match news {
            News::Passed { days, today } => {
                let days = counted(days as usize, "day passes", "days pass");
                return self.tell_each(format!("{days}, to day {today}"), days);
            }
            News::AllQuiet => return self.tell("Nothing stirs"),
            News::Renamed(rooms) => {
                let each =
                    rooms.iter().map(|it| format!("{}, from {} to {}", it.room, it.old, it.new));
                let all = each.collect::<Vec<_>>().join("; ");
                return self.upshot(format!("Renamed, as their use has changed: {all}."));
            }
            News::ErrandLapsed { faction } => {
                return self.upshot(format!(
                    "The errand for {faction} has lapsed, since what it was about has gone."
                ));
            }
            News::Struck { number } => (number, "Struck out.".into()),
            News::Line { number, today, who, what, cause, rumour } => {
                let rumour =
                    rumour.map(|words| format!(" Rumour: \"{words}\"")).unwrap_or_default();
                let lapse = match *what {
                    Move::Left { was_owed: true, .. } => {
                        " What the party undertook for them is void."
                    }
                    Move::SuedForPeace { .. } => " The party's standing with them goes back to 0.",
                    _ => "",
                };
                let aim = match (&*what, &cause) {
                    (Move::Hired { .. }, Cause::Slain { .. }) => ", to make good their losses",
                    _ => "",
                };
                let what = capitalised(&self.what_was_done(&who, *what));
                let words = format!("{what}{aim}, {}.{lapse}{rumour}", why(cause));
                let deed = self.deed(DeedKind::News, today, &words, "");
                self.telling.journal.push(deed);
                (number, words)
            }
        };
        self.tell_as_written(format!("\n{number}. {words}"));
        self.telling.bulletin.push((number, words));
    }

    fn upshot(&mut self, words: String) {
        self.tell_as_written(format!("\n{words}"));
        self.telling.upshots.push(words);
    }

    fn posted(&self, Posting { band, from, .. }: &Posting) -> String {
        match from {
            Some(home) => format!("{} from {home}", self.band(band)),
            None => format!("{} (new recruits)", self.band(band)),
        }
    }

    fn what_was_done(&self, who: &str, what: Move) -> String {
        let wanting = |next: Option<Room>| match next {
            Some(room) => format!("have turned their minds to {room}"),
            None => "want nothing more for now".into(),
        };
        match what {
            Move::TookGround(posting) => {
                let band = self.posted(&posting);
                format!("{who} move {band} into {} and put it to their own use", posting.room)
            }
            Move::SetAGuard(posting) => {
                format!(
                    "{who} make a guardroom of {}, with {}",
                    posting.room,
                    self.posted(&posting)
                )
            }
            Move::BarredADoor { room, toward } => {
                format!("{who} bar the door of {room} that leads to {toward}")
            }
            Move::SetATrap { room, trap } => format!("{who} set a trap in {room} (the {trap})"),
            Move::MovedAHoard { from, to } => {
                format!("{who} carry the hoard of {from} back to {to}")
            }
            Move::Returned { rooms } => {
                format!("those of {who} who fled creep back into {}", all(&rooms))
            }
            Move::Hired { room, count, are_paid: true } => {
                format!("{who} take on {count} recruits, lodged in {room}")
            }
            Move::Hired { room, count, .. } => {
                format!("{who} add {count} to their number, in {room}")
            }
            Move::Raided { rival, room, slain } => {
                format!("{who} raid {room} and kill {slain} of {rival}")
            }
            Move::WasBeatenOff { from, slain } => {
                format!("{who} attack {from}, and are beaten off with {slain} dead")
            }
            Move::MadeATruce { rival } => format!("{who} buy a truce from {rival}"),
            Move::SuedForPeace { room, gold } => {
                format!(
                    "{who} are too few to fight on, and leave word in {room} that they will pay \
                     {} gp for peace",
                    grouped(gold)
                )
            }
            Move::GotItsWant { from, kind, next } => {
                let deed = match kind {
                    LinkKind::Errand => "are rid of what troubled them there",
                    LinkKind::Captive => "free the one who was held there",
                    _ => "fetch what they wanted from it",
                };
                format!("{who} march on {from}, {deed}, and {}", wanting(next))
            }
            Move::WantsMore { next } => format!("{who} feast, and {}", wanting(next)),
            Move::Left { rooms, .. } if rooms.is_empty() => format!("{who} are no more"),
            Move::Left { rooms, .. } => format!("{who} abandon {} and go for good", all(&rooms)),
            Move::Rose { room, band } => {
                let strays = if band.count == 1 { "a stray comes" } else { "strays come" };
                format!("{strays} up from below into {room} ({})", self.band(&band))
            }
            Move::RoseInForce { rooms, leader } => {
                format!("{who} come up from below under {leader}, and settle {}", all(&rooms))
            }
        }
    }
}

fn why(cause: Cause) -> String {
    match cause {
        Cause::Slain { count, robbed: worth @ 1.., at } => format!(
            "because the party killed {count} of them (the last in {at}) and took {} gp",
            grouped(worth)
        ),
        Cause::Slain { count: 1, at, .. } => format!("because the party killed 1 of them in {at}"),
        Cause::Slain { count, at, .. } => {
            format!("because the party killed {count} of them (the last in {at})")
        }
        Cause::Robbed { worth, at } => {
            format!("because the party took {} gp of theirs (the last from {at})", grouped(worth))
        }
        Cause::Trespass { at } => format!("because the party was seen in {at}"),
        Cause::DrivenOut => "now that the party has gone".into(),
        Cause::Leaderless => "because the party killed their leader, and none could follow".into(),
        Cause::Helped => "because the party did their errand".into(),
        Cause::RaidedBy(rival) => format!("because {rival} raided them"),
        Cause::Feud(rival) => format!("because of their quarrel with {rival}"),
        Cause::RivalIsWeak(rival) => format!("because {rival} have been weakened"),
        Cause::ShortHanded => "to make good their losses".into(),
        Cause::Want { at } => format!("to be nearer what they want, which is in {at}"),
        Cause::Ready => {
            "because they have been making ready for weeks to get what they want".into()
        }
        Cause::Emptied { at } => format!("because the party killed all who lived in {at}"),
        Cause::RoomToSpare => "because the party has thinned this level".into(),
    }
}
