//! Playing: the party's card with its exits, the actions, and the log.

use maud::{Markup, html};

use super::choices;
use super::controls::{button, in_words, posted};
use super::page::icon;
use super::scene::Scene;
use crate::action::{Action, DepthcrawlAction, ExpeditionAction, PartyAction, PointcrawlAction};
use crate::dungeon::{Fate, Logged};
use crate::error::Result;
use crate::formats::html::{Links, lines};
use crate::syntax::verbs;
use crate::view::{Choice, Line, Note, PlayCard};

/// What the party can do next, and what else is worth a button.
struct Offered {
    moves: Vec<Choice>,
    others: Vec<Choice>,
}

impl Offered {
    fn in_scene(scene: &Scene) -> Result<Self> {
        let moves = scene.campaign.moves()?;
        let mut others = scene.campaign.other_moves();
        others.retain(|other| !moves.contains(other));
        Ok(Self {
            moves: Choice::all(scene.campaign, moves),
            others: Choice::all(scene.campaign, others),
        })
    }
}

/// The exits have the letters up to J.
fn key_for(action: &Action) -> Option<&'static str> {
    use Action::{Depthcrawl, Expedition, Party, Pointcrawl};
    use DepthcrawlAction as Depth;
    use ExpeditionAction as Below;
    use PointcrawlAction as Point;
    Some(match action {
        Expedition(Below::Search) | Pointcrawl(Point::Search) => "s",
        Expedition(Below::Rest { .. })
        | Pointcrawl(Point::Stay)
        | Depthcrawl(Depth::Stay { .. }) => "r",
        Expedition(Below::Back) | Pointcrawl(Point::Back) | Depthcrawl(Depth::Back { .. }) => "p",
        Party(PartyAction::Take { .. }) => "t",
        Party(PartyAction::Mark(verdict))
            if matches!(verdict.fate, Fate::Slain | Fate::Cleared) =>
        {
            "k"
        }
        Depthcrawl(Depth::Meander) => "m",
        _ if leads_on(action) => "n",
        _ => return None,
    })
}

fn leads_on(action: &Action) -> bool {
    matches!(
        action,
        Action::Pointcrawl(PointcrawlAction::Enter)
            | Action::Depthcrawl(
                DepthcrawlAction::Deeper { .. } | DepthcrawlAction::Enter { entrance: None, .. }
            )
    )
}

fn exit(links: &Links, note: &Note, offered: &Offered) -> Markup {
    let letter = note.exit.as_deref();
    let is_its_own = |choice: &&Choice| letter.is_some() && choice.exit.as_deref() == letter;
    let mut moves = offered.moves.iter().filter(is_its_own);
    let first = moves.next();
    let others = moves.chain(offered.others.iter().filter(is_its_own));
    let words = Line(note.text.0[usize::from(letter.is_some())..].to_vec());
    let key = letter.filter(|letter| letter.len() == 1 && *letter <= "J").map(str::to_lowercase);
    html! {
        li {
            @if let Some(choice) = first {
                button.way type="button" data-do=(posted(choice.action.clone())) data-key=[key] {
                    kbd { (letter.unwrap_or_default()) }
                    span {
                        @if let Some(label) = &choice.label { b.how { (label) } " " }
                        (links.line(&words.unlinked()))
                    }
                }
            } @else {
                div.way { kbd { (letter.unwrap_or("·")) } span { (links.line(&words)) } }
            }
            span.deeds {
                @for choice in others {
                    @let label = choice.label.as_deref().unwrap_or("Go");
                    button.plain type="button" data-do=(posted(choice.action.clone()))
                        aria-label={ (label) " " (letter.unwrap_or_default()) }
                        title=(choice.meaning) { (label) }
                }
            }
        }
    }
}

fn rolls(entry: &Logged) -> Markup {
    html! {
        @for roll in &entry.rolls {
            span.roll.yours[roll.given] {
                (roll.purpose()) " " span.aside { (roll.dice) } " " b { (roll.total) }
            }
            " "
        }
    }
}

/// `log` has the last entries, and `before` is how many came before them.
pub fn panel(scene: &Scene, log: &[Logged], before: usize, can_correct: bool) -> Result<Markup> {
    let model = scene.model;
    let is_outside = model.here().is_surface();
    let links = Links { index: scene.key.index(), only: None };
    let last = log.last().filter(|_| model.is_a_crawl() || model.expedition.number > 0);
    let card = PlayCard::new(model, scene.key.card(scene.campaign, false), last);
    let offered = Offered::in_scene(scene)?;
    let exits = html! {
        @let is_out_of_a_crawl = model.is_a_crawl() && is_outside;
        @if !card.exits.is_empty() && !is_out_of_a_crawl {
            h3 { @if is_outside { "Ways in" } @else { "Exits" } }
            ul.exits { @for note in &card.exits { (exit(&links, note, &offered)) } }
        }
    };
    // The exits must stay in sight, however much there is to know.
    let lengths = card.entry.notes.iter().map(|note| note.text.to_string().len() + 40);
    let is_long = lengths.sum::<usize>() > 700;
    // A pack is brought in on the Tables page.
    let verbs = verbs(model.procedure).filter(|verb| !verb.words.contains(&"pack"));
    Ok(html! {
        h2.title {
            @if !card.entry.key.is_empty() { span.number { (card.entry.key) } " " }
            @if is_outside { "Outside" } @else { (card.entry.name) }
            " " small { (card.entry.size) }
        }
        (super::dealings::between_games(scene)?)
        @if !card.aloud.is_empty() {
            section.aloud aria-label="Tell the players" {
                h3 { "Tell the players" }
                p aria-live="polite" { (lines(&card.aloud)) }
            }
        }
        @if let Some(look) = &card.look { p.aside { (lines(look)) } }
        @if !model.is_a_crawl() && is_outside && card.exits.is_empty() {
            p.alert {
                "This dungeon has no way in yet. Under Draw, place stairs that lead to the \
                 surface."
            }
        }
        (super::dealings::hit_points(scene)?)
        @if is_long { (exits) }
        (secrets(&links, &card))
        @if !is_long { (exits) }
        @if let Some(last) = last.filter(|last| !last.rolls.is_empty()) {
            p.rolls {
                (rolls(last))
                @if can_correct { button.link #correct type="button" { "Change a roll" } }
            }
        }
        (choices::of_bands(scene)?)
        (choices::of_treasure(model))
        (choices::lifts(scene)?)

        @if !model.is_a_crawl() { (super::dealings::threads(scene)) (choices::gear(scene)?) }
        details #log {
            summary { "Log" }
            @if log.is_empty() { p.aside { "Nothing has happened yet." } }
            ol reversed start=(before + log.len()) {
                @for entry in log.iter().rev() {
                    li { (entry.referee) " " span.rolls { (rolls(entry)) } }
                }
            }
        }
        details #anything {
            summary { "Any other action" }
            (in_words("action", "note the well is poisoned", verbs))
        }
    })
}

fn secrets(links: &Links, card: &PlayCard) -> Markup {
    html! {
        section.secret aria-label="For you alone" {
            @if card.has_secrets() { h3 { "For you alone" } }
            @for alert in &card.alerts { p.alert { (alert) } }
            @if let Some(truth) = &card.true_look { p { (lines(truth)) } }
            @if !card.outcome.is_empty() { p.outcome { (lines(card.outcome)) } }
            (links.notes(&card.entry.notes))
        }
    }
}

pub fn actions(scene: &Scene) -> Result<Markup> {
    let offered = Offered::in_scene(scene)?;
    let mut keys_in_use = Vec::new();
    let mut button = |choice: &Choice| {
        let key = key_for(&choice.action).filter(|key| !keys_in_use.contains(key));
        keys_in_use.extend(key);
        html! {
            button.small.chief[leads_on(&choice.action)] type="button"
                data-do=(posted(choice.action.clone())) data-key=[key] title=(choice.meaning) {
                (choice.label.as_deref().unwrap_or_default())
                @if let Some(key) = key { kbd { (key) } }
            }
        }
    };
    let choices = offered.moves.iter().chain(&offered.others);
    Ok(html! {
        div.row {
            @for choice in choices.filter(|choice| choice.exit.is_none()) { (button(choice)) }
            label.switch title="Be asked for each roll" {
                input #own-dice type="checkbox" role="switch";
                "My dice"
            }
        }
    })
}

/// The entry of a place that was clicked, with the ways of getting the party there.
pub fn peek(scene: &Scene) -> Markup {
    let Some(place) = scene.place.filter(|place| place.id != scene.model.party.place) else {
        return html! {};
    };
    let links = Links { index: scene.key.index(), only: None };
    html! {
        div.peek {
            button.plain type="button" data-unchoose aria-label="Close" { (icon("close")) }
            (links.entry(&scene.key.entry(place)))
            div.row {
                @if let Some(walk) = scene.campaign.walk_to(&place.id) {
                    button.small.chief type="button" data-do=(posted(walk)) { "Walk there" }
                }
                (button("Put them there", PartyAction::Put { place: place.id.clone() }))
            }
        }
    }
}
