//! Fights, alarms, chases and bargains.

use super::narrator::Narrator;
use super::phrases::standing_in_words;
use crate::dungeon::{Beat, Deed, DeedKind, LinkKind};
use crate::event::{DealingEvent, Din, Escape};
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
            Come { from } => self.tell(format!("Those from {from} have come")),
            WentHome { to } => self.tell(format!("Those from {to} go back there")),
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
                    "were run down",
                );
            }
            Succeeded { faction, dead, heir, at } => {
                let words = format!("With {dead} dead, {heir} leads {faction}, from {at}");
                self.a_leader_falls(&words, &faction);
            }
            Broke { faction, dead } => {
                let words = format!("With {dead} dead, {faction} break, and will answer no alarm");
                self.a_leader_falls(&words, &faction);
            }
            Standing { faction, standing } => {
                self.tell(format!("Standing with {faction}: {}", standing_in_words(standing)));
            }
            Examined { thing, words } if words.is_empty() => {
                self.tell_all(format!("There is no more to the {thing} than can be seen"));
            }
            Examined { thing, words } => self.tell_all(format!("The {thing}: {}", closed(&words))),
            Learned { kind, thing, words, at } => {
                let (found, gist) = match kind {
                    LinkKind::Clue | LinkKind::Warning => {
                        (format!("The {thing}: {words}"), String::new())
                    }
                    LinkKind::Key => {
                        (format!("Took the {thing}"), format!("came away with the {thing}"))
                    }
                    _ => (format!("Made use of the {thing}"), String::new()),
                };
                self.note(
                    DeedKind::Learned,
                    &format!("{} (In {at})", closed(&found)),
                    &found,
                    &gist,
                );
            }
            ErrandTaken { faction, want } => {
                let words = format!("An errand for {faction}: {want}");
                self.tell_all(&words);
                let deed = self.deed(DeedKind::Learned, self.turn, &words, &words);
                let verb = "took on an errand for".into();
                self.telling.journal.push(Deed {
                    beat: Beat::Errand,
                    verb,
                    object: faction,
                    ..deed
                });
            }
            ErrandDone { faction } => {
                let words = format!("The errand for {faction} is done");
                self.tell_all(&words);
                self.note(DeedKind::Learned, &words, &words, &format!("did what {faction} wanted"));
            }
            Promised { text, to } => {
                let to = to.map(|name| format!(" to {name}")).unwrap_or_default();
                let words = format!("A promise{to}: {}", capitalised(&text));
                self.tell_all(&words);
                self.note(DeedKind::Learned, &words, &words, "gave your word");
            }
            Settled { text, is_kept } => {
                let (how, gist) = if is_kept {
                    ("kept", "kept your word")
                } else {
                    ("broken", "broke your word")
                };
                let words = format!("A promise {how}: {}", capitalised(&text));
                self.tell_all(&words);
                self.note(DeedKind::Learned, &words, &words, gist);
            }
        }
    }

    /// The players are not told what comes of it.
    fn a_leader_falls(&mut self, words: &str, faction: &str) {
        self.tell(words);
        let gist = format!("killed the leader of {faction}");
        self.note(DeedKind::Meeting, words, &capitalised(&gist), &gist);
    }

    fn escape(&mut self, how: Escape) {
        let gist = match how {
            Escape::Outrun => "left them far behind".into(),
            Escape::AtADoor => "got a door between you just in time".into(),
            Escape::AtACorner => "lost the pursuit in the turnings".into(),
            Escape::AtTheSurface => "were chased all the way to the daylight".into(),
            Escape::Baited(bait) => format!("got away only by throwing down {}", bait.word()),
        };
        let words = match how {
            Escape::Outrun => "Those behind are left behind, and give up".into(),
            Escape::AtADoor => "Those behind stop at the door, and give up".into(),
            Escape::AtACorner => "Those behind lose sight of their quarry, and give up".into(),
            Escape::AtTheSurface => "Those behind will not come out into the open".into(),
            Escape::Baited(bait) => format!("Those behind stop for the {}", bait.word()),
        };
        self.tell_all(&words);
        self.note(DeedKind::Meeting, &words, &words, &gist);
    }

    /// `gist` follows "you" in the players' recap.
    fn note(&mut self, kind: DeedKind, referee: &str, players: &str, gist: &str) {
        let beat = if kind == DeedKind::Meeting { Beat::Sequel } else { Beat::Here };
        let deed = Deed { beat, verb: gist.into(), ..self.deed(kind, self.turn, referee, players) };
        self.telling.journal.push(deed);
    }
}
