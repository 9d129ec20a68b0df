//! What a dungeon and each of its levels open with.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::glance::with_name_in_bold;
use super::{Key, Line};
use crate::dungeon::{
    Creature, Faction, Goal, Level, LevelId, Link, LinkKind, Place, PlaceId, Tie,
};
use crate::tables::{Beast, Template};
use crate::words::{capitalised, closed, listed, sentence};

/// The creature lists get no worse below it, so the party's advised level rises no further.
const HARDEST_DEPTH: u32 = 13;

#[derive(Serialize)]
pub struct Section {
    pub heading: &'static str,
    pub lines: Vec<Line>,
}

fn sections(all: impl IntoIterator<Item = (&'static str, Vec<Line>)>) -> Vec<Section> {
    let all = all.into_iter().map(|(heading, lines)| Section { heading, lines });
    all.filter(|section| !section.lines.is_empty()).collect()
}

/// What a referee needs for a parley with a faction.
pub(super) fn terms(line: Line, faction: &Faction) -> Line {
    line.led("On meeting", &faction.greeting)
        .led("Offer", &faction.offer)
        .led("Fear", &faction.fear)
        .led("Roused", &faction.alarm)
}

impl<'a> Key<'a> {
    fn at(&self, id: &PlaceId, here: Option<&LevelId>) -> Line {
        match self.index.place(id) {
            place if place.is_surface() => Line::default().plain("away"),
            place => self.mention(place, here),
        }
    }

    /// After its history: its goal, the power below, and hooks to get a party in.
    pub fn opening(&self) -> Vec<Section> {
        let model = self.index.model;
        let concept = ("The place", self.concept());
        let Some(story) = &model.story else { return sections([concept]) };
        let goal =
            |goal: &Goal| Line::default().plain(&goal.text).in_brackets(self.at(&goal.place, None));
        let mut goals: Vec<Line> = story.first_goal.iter().chain(&model.goal).map(goal).collect();
        if let [_, further] = &mut goals[..] {
            *further = Line::default().strong("Further down.").plain(" ").then(further.clone());
        }
        let following = story.following.as_ref().and_then(|id| model.faction(id));
        let power = following.into_iter().flat_map(|faction| {
            let leader = &faction.leader;
            let line = Line::default().strong(capitalised(&leader.name));
            let line = line.in_brackets(self.at(&leader.place, None)).plain(".").and(&leader.about);
            let servants = Line::default().strong(sentence(&faction.name)).and(&faction.about);
            [line.led("Want", &faction.want), terms(servants, faction)]
        });
        let relic = |relic: &crate::dungeon::Relic| {
            Line::default()
                .plain(format!("the {}", relic.name))
                .in_brackets(self.at(&relic.place, None))
        };
        let relics = Line::joined(story.relics.iter().map(relic), "; ");
        let relics = (!relics.0.is_empty()).then(|| {
            Line::default().plain("What is left of the history: ").then(relics).plain(".")
        });
        sections([
            concept,
            ("What really happened", Line::of_words(&story.truth).into_iter().collect()),
            ("The goal", goals.into_iter().chain(power).chain(relics).collect()),
            ("Hooks", story.hooks.iter().filter_map(|hook| Line::of_words(hook)).collect()),
        ])
    }

    fn concept(&self) -> Vec<Line> {
        let Some(concept) = &self.index.model.concept else { return Vec::new() };
        let lines = concept.lines().into_iter().filter(|(_, words)| !words.is_empty());
        let lines =
            lines.map(|(line, words)| Line::default().strong(line.lead()).and(&closed(words)));
        vec![Line::joined(lines, " ")]
    }

    /// What runs across a level, and through which rooms.
    fn course(&self, level: &'a Level) -> Option<Line> {
        let course = level.plan.as_ref()?.course.as_ref()?;
        let places = self.index.places_on(level).iter().copied();
        let rooms: Vec<&Place> = places.filter(|it| it.is_room() && it.is_on_a_course()).collect();
        rooms.first()?;
        let line =
            with_name_in_bold(&course.text, &course.name, course.named_at).plain(" It crosses ");
        Some(line.then(self.rooms(rooms)).plain(".").led("Between rooms", &course.breach))
    }

    /// All that a planned dungeon opens with, for a format that has no front page of its own.
    pub fn background(&self) -> Vec<Section> {
        let model = self.index.model;
        if model.story.is_none() && model.concept.is_none() {
            return Vec::new();
        }
        let mut all = sections([("History", Line::of_words(&model.history).into_iter().collect())]);
        all.extend(self.opening());
        all.extend(sections([("Rumours", self.rumours())]));
        all
    }

    /// Each with whether it is true, and of what.
    pub fn rumours(&self) -> Vec<Line> {
        let model = self.index.model;
        let tell = |rumour: &String| {
            let line = Line::default().plain(rumour);
            let mut links = model.links.iter().filter(|link| link.kind == LinkKind::Rumour);
            let Some(link) = links.find(|link| link.text == *rumour) else { return line };
            let verdict = if link.is_true == Some(false) { "False" } else { "True" };
            let verdict = Line::default().strong(format!("{verdict}.")).and(&link.truth);
            line.in_brackets(verdict.plain(" See ").then(self.at(&link.to, None)).plain("."))
        };
        model.rumours.iter().map(tell).collect()
    }

    /// Those that have a band on a level, or whose leader has no room at all.
    pub fn factions_on(&self, level: &Level) -> Vec<&'a Faction> {
        let places = self.index.places_on(level);
        let is_here = |faction: &&Faction| {
            let is_homeless = self.index.place(&faction.leader.place).is_surface()
                && self.index.model.levels.first().is_some_and(|first| first.id == level.id);
            is_homeless || places.iter().any(|place| place.has_a_band_of(&faction.id))
        };
        let following = self.index.model.story.as_ref().and_then(|it| it.following.as_ref());
        let mut factions: Vec<&Faction> =
            self.index.model.factions.iter().filter(is_here).collect();
        factions.sort_by_key(|faction| Some(&faction.id) == following);
        factions
    }

    pub(super) fn level_opening(&self, level: &'a Level) -> Vec<Section> {
        let here = Some(&level.id);
        let plot = level.plot().into_iter().flat_map(|plot| {
            let going_on =
                Line::default().plain(&plot.text).in_brackets(self.at(&plot.heart, here));
            if level.is_solved() {
                let before = Line::default().strong("As it was.").plain(" ").then(going_on);
                return vec![Line::default().strong("Solved.").and(&plot.ending), before];
            }
            let leads = [
                (if level.is_a_lair { "Everywhere" } else { "All over this level" }, &plot.rule),
                ("If nobody acts", &plot.if_left),
                ("Hook", &plot.hook),
            ];
            let rest = leads.into_iter().filter(|(_, words)| !words.is_empty());
            let rest =
                rest.map(|(lead, words)| Line::default().strong(format!("{lead}.")).and(words));
            [going_on].into_iter().chain(rest).collect()
        });
        let factions = self.factions_on(level);
        let residents = factions.iter().map(|faction| self.residents(faction, level));
        let ties = factions.iter().flat_map(|faction| &faction.relations);
        let ties = ties.filter(|tie| !tie.text.is_empty()).map(|tie| {
            let kind = if tie.kind == "hold" { "The power below" } else { &tie.kind };
            Line::default().strong(sentence(kind)).and(&tie.text)
        });
        let parleys = factions.iter().map(|faction| {
            let name = Line::default().strong(sentence(&faction.name));
            match self.is_an_outpost(faction, level) {
                true => name.led("On meeting", &faction.greeting).led("Roused", &faction.alarm),
                false => terms(name, faction),
            }
        });
        sections([
            ("What is going on", plot.chain(self.course(level)).collect()),
            ("Who is here", residents.chain(ties).collect()),
            ("Read first", self.what_to_read(level, &factions)),
            ("Dealing with them", parleys.filter(|line| line.0.len() > 1).collect()),
            ("Others", self.strays(level)),
        ])
    }

    /// Whether its leader is on another level, where the rest of it is told.
    fn is_an_outpost(&self, faction: &Faction, level: &Level) -> bool {
        self.index.place(&faction.leader.place).level.as_ref().is_some_and(|own| *own != level.id)
    }

    /// Such as "rooms 4, 7, 12".
    fn rooms(&self, mut places: Vec<&'a Place>) -> Line {
        places.sort_by_key(|place| place.rank());
        let noun = match (places.iter().any(|place| place.is_room()), places.len()) {
            (true, 1) => "room ",
            (true, _) => "rooms ",
            (false, 1) => "passage ",
            (false, _) => "passages ",
        };
        let numbers =
            places.iter().map(|it| Line::default().link(it.key.as_deref().unwrap_or("?"), it));
        Line::default().plain(noun).then(Line::joined(numbers, ", "))
    }

    /// Those of a level's bands that are alive, counted by kind; and their rooms.
    fn roster(&self, level: &Level, counts: impl Fn(&Creature) -> bool) -> Option<Line> {
        let places = self.index.places_on(level).iter().copied();
        let lairs: Vec<&Place> =
            places.filter(|it| it.stock.creatures.iter().any(&counts)).collect();
        let mut kinds: BTreeMap<String, u32> = BTreeMap::new();
        for band in lairs.iter().flat_map(|lair| lair.survivors()).filter(&counts) {
            let total = kinds.entry(band.name).or_default();
            *total = total.saturating_add(band.count);
        }
        let mut kinds: Vec<(String, u32)> = kinds.into_iter().collect();
        kinds.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        let counted = |(name, count): &(String, u32)| {
            format!("{count} {}", Beast::named(&self.rules.tables, name).called(*count))
        };
        let kinds: Vec<String> = kinds.iter().map(counted).collect();
        let total = if kinds.is_empty() { "none left".into() } else { listed(&kinds) };
        (!lairs.is_empty())
            .then(|| Line::default().plain(format!("{total}; ")).then(self.rooms(lairs)))
    }

    fn in_short(&self, want: &Link) -> String {
        let there = self.index.place(&want.to);
        let thing = there.things.iter().find(|thing| thing.link() == Some(&want.id));
        let holder = there.stock.held_by.as_ref().and_then(|id| self.index.model.faction(id));
        match (want.kind, thing, holder, there.stock.creatures.first()) {
            _ if want.is_edited => want.text.clone(),
            (LinkKind::Captive, _, Some(holder), _) => {
                format!("one of their own back from {}", holder.name)
            }
            (LinkKind::Lost, Some(thing), ..) => format!("the {}", thing.name),
            (LinkKind::Errand, .., Some(foe)) => {
                format!("to be rid of the {}", foe.called(&self.rules.tables))
            }
            _ => want.text.clone(),
        }
    }

    fn residents(&self, faction: &'a Faction, level: &Level) -> Line {
        let here = Some(&level.id);
        let roster = self.roster(level, |band| band.faction.as_ref() == Some(&faction.id));
        let line = Line::default().strong(capitalised(&faction.name));
        let line = roster.into_iter().fold(line, Line::in_brackets).plain(", under ");
        let line =
            line.plain(&faction.leader.name).in_brackets(self.at(&faction.leader.place, here));
        let line = line.plain(".").and(&faction.about);
        if self.is_an_outpost(faction, level) {
            return line;
        }
        let mut links = self.index.model.links.iter().filter(|link| link.is_a_want());
        let line = match links.find(|link| link.faction.as_ref() == Some(&faction.id)) {
            // The whole of it is told in their leader's room.
            Some(want) => line
                .led("Want", &self.in_short(want))
                .in_brackets(self.at(&want.to, here))
                .plain("."),
            None => line.led("Want", &faction.want),
        };
        if level.is_solved() { line } else { line.led("Stake", &faction.stake) }
    }

    /// Each kind that belongs to no faction.
    fn strays(&self, level: &'a Level) -> Vec<Line> {
        let Some(plan) = &level.plan else { return Vec::new() };
        let places = self.index.places_on(level).iter();
        let bands =
            places.flat_map(|place| &place.stock.creatures).filter(|it| it.faction.is_none());
        let kinds: BTreeSet<&String> = bands.map(|band| &band.name).collect();
        let tell = |name: &String| {
            let roster = self.roster(level, |band| band.name == *name && band.faction.is_none())?;
            let why = plan.strays.iter().find(|stray| stray.name == *name).map_or("", |it| &it.why);
            Some(Line::default().strong(capitalised(name)).in_brackets(roster).plain(".").and(why))
        };
        kinds.into_iter().filter_map(tell).collect()
    }

    fn what_to_read(&self, level: &'a Level, factions: &[&Faction]) -> Vec<Line> {
        if level.plan.is_none() {
            return Vec::new();
        }
        let among = |lead: &str, counts: &dyn Fn(&Place) -> bool| {
            let places = self.index.places_on(level).iter().copied();
            let places: Vec<&Place> = places.filter(|place| counts(place)).collect();
            (!places.is_empty())
                .then(|| Line::default().plain(lead).then(self.rooms(places)).plain("."))
        };
        let tables = &self.rules.tables;
        let party = Template(tables.rule("party")).filled(|slot| match slot {
            "party" => Some(self.rules.party.to_string()),
            "level" => Some(tables.party_level(level.depth.min(HARDEST_DEPTH).into()).to_string()),
            _ => None,
        });
        let fights = tables.rule("fights");
        let peril_of = |band: &Creature| -> Option<String> {
            let kit = Beast::named(tables, &band.name).kit().filter(|_| !band.deadly)?;
            Some(kit.words("peril").to_owned()).filter(|peril| !peril.is_empty())
        };
        let bands = self.index.places_on(level).iter().flat_map(|place| &place.stock.creatures);
        let perils: BTreeSet<String> = bands.filter_map(peril_of).collect();
        let perils = perils.into_iter().map(|peril| {
            let is_there = |place: &Place| {
                place.stock.creatures.iter().any(|it| peril_of(it).as_ref() == Some(&peril))
            };
            among(&format!("{}: ", capitalised(&peril)), &is_there)
        });
        let parts = [
            among(if level.is_a_lair { "The goal: " } else { "The cause: " }, &|place| {
                level.plot().is_some_and(|plot| plot.heart == place.id)
            }),
            among("Leaders: ", &|place| factions.iter().any(|it| it.leader.place == place.id)),
            among("Deadly: ", &|place| place.stock.creatures.iter().any(|band| band.deadly)),
            among("Deadly, and lying in wait: ", &|place| !place.is_room() && place.has_company()),
            among("Prizes: ", &|place| place.stock.prize),
        ];
        let rooms = Line::joined(parts.into_iter().chain(perils).flatten(), " ");
        [rooms, Line::default().plain(party).and(fights)]
            .into_iter()
            .filter(|it| !it.0.is_empty())
            .collect()
    }

    /// Whose room it is.
    pub(super) fn holders(&self, place: &'a Place) -> Option<Line> {
        let faction = self.index.model.faction(place.stock.held_by.as_ref()?)?;
        let has_their_sign =
            place.things.iter().any(|it| it.tie == Some(Tie::Ground(faction.id.clone())));
        let part = match place.stock.post.as_str() {
            "" if place.has_a_band_of(&faction.id) => "lair",
            "" if has_their_sign => "a sign",
            "" => return None,
            post => post,
        };
        let old_name = place.name.as_ref().filter(|_| place.is_overlaid());
        let old_use = old_name.map(|name| format!(", in the old {name}")).unwrap_or_default();
        Line::of_words(&closed(&capitalised(&format!("{part} of {}{old_use}", faction.name))))
    }
}
