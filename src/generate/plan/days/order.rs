//! Who moves while days pass, and in what order.

use super::ambitions::READY;
use super::bulletin::{Move, News, Passing};
use super::newcomers::Item;
use crate::dungeon::{Errand, FactionId, LinkId, LinkKind, SURFACE, Unanswered};
use crate::error::Result;
use crate::generate::plan::levels::RUMOURED_DEPTH;
use crate::generate::plan::planner::{Aim, Planner};

/// So that a bulletin is under a page.
const MOST_LINES: usize = 12;
const MOST_ANSWERS: usize = 7;
const MOST_RUMOURS: usize = 2;
/// After so many days a sign has faded, and a rumour is stale.
const NEWS_LASTS: u32 = 28;
/// So many deaths get a second answer.
const A_MASSACRE: u32 = 4;

/// What one line of the bulletin is for.
enum Turn {
    Answer(FactionId, Unanswered),
    Refill { room: usize },
    Newcomers { level: usize },
    Strive { faction: FactionId, raider: Option<FactionId> },
}

impl Planner<'_> {
    pub fn let_days_pass(&mut self, passing: &Passing) -> Result<Vec<News>> {
        let days = passing.days;
        let today = self.model.expedition.affairs.day.saturating_add(days);
        self.model.expedition.affairs.day = today;
        self.let_old_news_fade(today);
        for faction in 0..self.model.factions.len() {
            let own = &self.model.factions[faction];
            if own.memory.strength == 0 {
                self.model.factions[faction].memory.strength = self.model.strength_of(own);
            }
            self.make_progress(faction, days);
        }
        let mut news = Vec::new();
        let mut rumours = 0;
        for (number, turn) in (1..).zip(self.turns(days)) {
            if news.len() == MOST_LINES {
                break;
            } else if passing.struck.contains(&number) {
                news.push(News::Struck { number });
                continue;
            } else if passing.repeats.contains(&number) {
                continue;
            }
            let tries = passing.again.iter().filter(|line| **line == number).count();
            self.roller.turn_to(&format!("line/{number}/{tries}"));
            let Some((who, what, cause)) = self.take_a_turn(turn)? else { continue };
            let rumour = (rumours < MOST_RUMOURS).then(|| self.let_word_out(&who, &what));
            let rumour = rumour.transpose()?.flatten();
            rumours += usize::from(rumour.is_some());
            news.push(News::Line { number, today, who, what: Box::new(what), cause, rumour });
        }
        news.extend(news.is_empty().then_some(News::AllQuiet));
        news.insert(0, News::Passed { days, today });
        Ok(news)
    }

    /// And wounds heal.
    fn let_old_news_fade(&mut self, today: u32) {
        let is_stale = |day: u32| today.saturating_sub(day) > NEWS_LASTS;
        for place in self.model.places.iter_mut().filter(|place| !place.is_the_referees()) {
            if place.stock.sign.as_ref().is_some_and(|sign| is_stale(sign.day)) {
                place.stock.sign = None;
            }
            if place.stock.creatures.iter().any(|band| !band.wounds.is_empty()) {
                place.stock.creatures.iter_mut().for_each(|band| band.wounds.clear());
            }
        }
        let stale =
            self.model.links.iter().filter(|it| it.day.is_some_and(is_stale) && !it.is_edited);
        let stale: Vec<LinkId> = stale.map(|link| link.id.clone()).collect();
        stale.iter().for_each(|id| self.remove_link(id));
    }

    /// Answers to the party come first; then what fills the gaps that it left; then the rest.
    fn turns(&mut self, days: u32) -> Vec<Turn> {
        let mut answers = Vec::new();
        let mut seconds = Vec::new();
        let mut reprisals = Vec::new();
        for at in 0..self.model.factions.len() {
            let has_fugitives = !self.rooms_fled_by(at).is_empty();
            let has_its_want = self.room_cleared_for(at).is_some();
            let own = &mut self.model.factions[at];
            let news = std::mem::take(&mut own.memory.unanswered);
            let answer = || Turn::Answer(own.id.clone(), news.clone());
            let is_owed = own.memory.is_broken || own.memory.errand == Errand::Done || has_its_want;
            answers.extend((is_owed || has_fugitives || news.at.is_some()).then(answer));
            let is_wronged = news.slain > 0 || news.robbed > 0;
            let needs_more = news.slain >= A_MASSACRE || is_wronged && (has_fugitives || is_owed);
            seconds.extend(needs_more.then(answer));
            let reprisal = |raider| Turn::Strive { faction: own.id.clone(), raider: Some(raider) };
            reprisals.extend(news.raided_by.map(reprisal));
        }
        answers.extend(seconds.into_iter().take(MOST_ANSWERS.saturating_sub(answers.len())));
        let in_the_time = |each_week: u32| (days * each_week / 7) as usize;
        let emptied =
            (0..self.model.places.len()).filter(|it| self.is_emptied(*it) && self.is_vacant(*it));
        let emptied = emptied.filter(|room| self.model.levels[self.level_of(*room)].plan.is_some());
        let emptied: Vec<usize> = emptied.collect();
        let refills = self.roller.stream.shuffled(emptied).into_iter().take(in_the_time(2).min(4));
        answers.extend(refills.map(|room| Turn::Refill { room }));
        let thin = (0..self.model.levels.len()).filter(|level| self.needs_newcomers(*level));
        let thin: Vec<usize> = thin.collect();
        let thin =
            self.roller.stream.shuffled(thin).into_iter().cycle().take(in_the_time(2).min(4));
        answers.extend(thin.map(|level| Turn::Newcomers { level }));
        answers.extend(reprisals.into_iter().take(in_the_time(2)));
        let strivers = self.strivers().into_iter().cycle().take(in_the_time(4).min(2 * MOST_LINES));
        answers.extend(strivers.map(|faction| Turn::Strive { faction, raider: None }));
        answers
    }

    /// Those that are ready first; and of the rest, those that the party might soon meet.
    fn strivers(&mut self) -> Vec<FactionId> {
        let played = self.model.places.iter().enumerate().filter(|(_, it)| it.played.used > 0);
        let deepest = played.map(|(at, _)| self.level_of(at)).max().unwrap_or(0);
        let mut order = self.roller.stream.shuffled(0..self.model.factions.len());
        order.retain(|at: &usize| !self.model.factions[*at].memory.is_broken);
        order.sort_by_cached_key(|at| {
            let faction = &self.model.factions[*at];
            let seat = self.terrain.position(&faction.leader.place);
            let is_far = seat.is_none_or(|seat| self.level_of(seat) > deepest + 1);
            (faction.memory.progress < READY, is_far)
        });
        order.into_iter().map(|at| self.model.factions[at].id.clone()).collect()
    }

    fn take_a_turn(&mut self, turn: Turn) -> Result<Option<Item>> {
        let id = match &turn {
            Turn::Refill { room } => {
                self.go_to(self.level_of(*room));
                return self.fill_again(*room);
            }
            Turn::Newcomers { level } => {
                self.go_to(*level);
                return self.bring_up_newcomers(*level);
            }
            Turn::Answer(id, _) | Turn::Strive { faction: id, .. } => id,
        };
        let Some(faction) = self.faction_at(id) else { return Ok(None) };
        self.lairs_of(faction).into_iter().take(1).for_each(|it| self.go_to(self.level_of(it)));
        let who = self.model.factions[faction].name.clone();
        let done = match &turn {
            Turn::Answer(_, news) => self.answer(faction, news)?,
            Turn::Strive { raider, .. } => {
                let raider = raider.as_ref().and_then(|id| self.faction_at(id));
                self.strive(faction, raider)?
            }
            _ => None,
        };
        Ok(done.map(|(what, cause)| (who, what, cause)))
    }

    /// Half of what could be talked of in the village is.
    fn let_word_out(&mut self, who: &str, what: &Move) -> Result<Option<String>> {
        let part = match what {
            Move::Hired { are_paid: true, .. } => "rumour of hiring",
            Move::Raided { .. } => "rumour of a raid",
            Move::Left { .. } => "rumour of leaving",
            Move::Rose { .. } | Move::RoseInForce { .. } => "rumour of newcomers",
            Move::SetATrap { .. } | Move::BarredADoor { .. } => "rumour of works",
            Move::GotItsWant { .. } => "rumour of a feast",
            _ => return Ok(None),
        };
        let about = what.room().and_then(|room| self.terrain.position(&room.id));
        let today = self.model.expedition.affairs.day;
        let is_heard = self.depth() <= RUMOURED_DEPTH && self.roller.stream.die(2) == 1;
        let ends = self.terrain.position(SURFACE).zip(about).filter(|_| is_heard);
        let Some((surface, to)) = ends else { return Ok(None) };
        let words = crate::words::capitalised(&self.days_line(part, &[("they", who)])?);
        if words.is_empty() || self.model.links.iter().any(|link| link.text == words) {
            return Ok(None);
        }
        let link =
            self.link(surface, Aim { kind: LinkKind::Rumour, to, concern: None }, words.clone());
        link.is_true = Some(true);
        link.day = Some(today);
        Ok(Some(words))
    }
}
