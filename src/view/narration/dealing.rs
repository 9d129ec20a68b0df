//! Fights, alarms, chases and bargains.

use super::narrator::Narrator;
use super::phrases::standing_in_words;
use crate::dungeon::{Beat, Deed, DeedKind, Escape, LinkKind};
use crate::event::{DealingEvent, Din, Motive};
use crate::words::{capitalised, closed, counted};

impl Narrator<'_> {
    pub fn dealing(&mut self, event: DealingEvent) {
        use DealingEvent::*;
        match event {
            Hurt { band, left } => {
                let one = self.beast(&band.name).map_or(&*band.name, |it| it.called(1)).to_owned();
                self.tell(format!("That {one} has {left} hp left"));
            }
            MoraleIsDue => self.tell("Morale is due"),
            MoraleHolds => self.tell("Their morale holds"),
            MoraleBreaks => self.tell_each("Their morale breaks", "They break and run"),
            Coming { bands, from, minutes, din } => {
                let why = match din {
                    Din::Door => "The noise of the door brings",
                    Din::Fight => "The noise of the fight brings",
                    Din::Runners => "The runners will bring",
                    Din::Alarm => "The alarm brings",
                };
                let minutes = counted(minutes as usize, "minute", "minutes");
                self.tell(format!("{why} {} from {from}, in {minutes}", self.bands(&bands)));
            }
            NobodyComes => self.tell("Nobody is near enough to answer"),
            Roaming { from } => self.tell(format!("They are from {from}, which bears any loss")),
            Come { from } => self.tell(format!("Those from {from} have come")),
            WentHome { to } => self.tell(format!("Those who turned out from {to} go back there")),
            Calmed => self.tell("They go back to their rooms"),
            Chased { bands, lead } => self.tell_each(
                format!("Giving chase: {}, {lead} feet behind", self.bands(&bands)),
                "They are after you",
            ),
            Followed { lead } => {
                self.tell_each(format!("The chase goes on, {lead} feet behind"), "They keep coming")
            }
            Escaped(how) => self.escape(how),
            BaitIgnored(bait) => {
                self.tell_all(format!("They run straight past the {}", bait.word()))
            }
            Caught { bands } => {
                let words = format!("Caught by {}", self.bands(&bands));
                self.tell_each(&words, "They are upon you");
                self.note(
                    DeedKind::Meeting,
                    &words,
                    "Caught by those who chased you",
                    Some(Beat::Caught),
                );
            }
            Succeeded { faction, dead, heir, at } => {
                let words = format!("With {dead} dead, {heir} leads {faction}, from {at}");
                self.a_leader_falls(&words, dead, faction);
            }
            Broke { faction, dead } => {
                let words = format!("With {dead} dead, {faction} break, and will answer no alarm");
                self.a_leader_falls(&words, dead, faction);
            }
            Standing { faction, standing, motive } => {
                let why = match motive {
                    Motive::Plain => "",
                    Motive::EnemyHarmed => ", who are their enemies",
                    Motive::Robbed => ", whose treasure that was",
                };
                self.tell(format!("Standing with {faction}{why}: {}", standing_in_words(standing)));
            }
            FriendsLost { faction } => {
                self.tell(format!("The party's friends among {faction} are friends no longer"));
            }
            Examined { thing, words } if words.is_empty() => {
                self.tell_all(format!("There is no more to the {thing} than can be seen"));
            }
            Examined { thing, words } => self.tell_all(format!("The {thing}: {}", closed(&words))),
            Learned { kind, thing, words, at } => {
                let (found, beat) = match kind {
                    LinkKind::Clue | LinkKind::Warning => {
                        (format!("The {thing}: {words}"), Some(Beat::ReadAClue { thing, words }))
                    }
                    LinkKind::Key => (
                        format!("Took the {thing}"),
                        Some(Beat::PickedUp { thing: format!("the {thing}") }),
                    ),
                    _ => (format!("Made use of the {thing}"), None),
                };
                let placed = format!("{} (In {at})", closed(&found));
                self.note(DeedKind::Learned, &placed, &found, beat);
            }
            Carried { thing } => {
                self.agree(&format!("Carried: {thing}"), Beat::PickedUp { thing });
            }
            PartedWith { thing } => self.tell_all(format!("No longer carried: {thing}")),
            ErrandTaken { faction, want } => {
                let words = format!("An errand for {faction}: {want}");
                self.agree(&words, Beat::ErrandTaken { faction });
            }
            ErrandDone { faction } => {
                let words = format!("The errand for {faction} is done");
                self.agree(&words, Beat::ErrandDone { faction });
            }
            Promised { text, to } => {
                let to = to.map(|name| format!(" to {name}")).unwrap_or_default();
                self.agree(&format!("A promise{to}: {}", capitalised(&text)), Beat::Promised);
            }
            Settled { text, is_kept } => {
                let how = if is_kept { "kept" } else { "broken" };
                let words = format!("A promise {how}: {}", capitalised(&text));
                self.agree(&words, Beat::Settled { is_kept });
            }
        }
    }

    fn agree(&mut self, words: &str, beat: Beat) {
        self.tell_all(words);
        self.note(DeedKind::Learned, words, words, Some(beat));
    }

    /// The players are not told what comes of it.
    fn a_leader_falls(&mut self, words: &str, name: String, faction: String) {
        self.tell(words);
        let players = format!("Killed {name}, the leader of {faction}");
        self.note(DeedKind::Meeting, words, &players, Some(Beat::LeaderFell { name, faction }));
    }

    fn escape(&mut self, how: Escape) {
        let words = match how {
            Escape::Outrun => "Those behind are left behind, and give up".into(),
            Escape::AtADoor => "Those behind stop at the door, and give up".into(),
            Escape::AtACorner => "Those behind lose sight of their quarry, and give up".into(),
            Escape::AtTheSurface => "Those behind will not come out into the open".into(),
            Escape::Baited(bait) => format!("Those behind stop for the {}", bait.word()),
        };
        self.tell_all(&words);
        self.note(DeedKind::Meeting, &words, &words, Some(Beat::Escaped(how)));
    }

    fn note(&mut self, kind: DeedKind, referee: &str, players: &str, beat: Option<Beat>) {
        let deed = self.deed(kind, self.turn, referee, players);
        self.telling.journal.push(Deed { beat: beat.map(Box::new), ..deed });
    }
}
