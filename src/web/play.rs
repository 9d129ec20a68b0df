//! Playing: the clock, the party's card with its exits, the actions, and the log.

use maud::{Markup, html};

use super::choices;
use super::page::icon;
use super::scene::Scene;
use crate::campaign::verbs;
use crate::dungeon::{Logged, Move, Procedure};
use crate::error::Result;
use crate::formats::html::{Links, lines};
use crate::play::underworld::MARCH;
use crate::view::{Line, Note, Span, look_of_their_place};
use crate::words::{capitalised, counted};

/// The exits have the letters up to J.
const KEYS: [(&str, &str); 11] = [
    ("search", "s"),
    ("stay", "r"),
    ("rest", "r"),
    ("wait", "r"),
    ("take", "t"),
    ("slain", "k"),
    ("clear", "k"),
    ("deeper", "n"),
    ("enter", "n"),
    ("meander", "m"),
    ("back", "p"),
];

pub fn gauges(scene: &Scene) -> Markup {
    let (model, party) = (scene.model, &scene.model.expedition);
    let (minutes, pips) = (
        u64::from(model.party.turn) * 10,
        |full: u32, of: u32| html! { span.pips aria-hidden="true" { @for pip in 0..of { i.full[pip < full] {} } } },
    );
    let is_below = !model.here().is_surface();
    html! {
        div { b { "Turn " (model.party.turn) } span { (minutes / 60) " h " (format!("{:02}", minutes % 60)) " min" } }
        @if model.procedure == Procedure::Underworld && is_below {
            div.low[party.light == 0 || party.light == 1 && party.torches + party.oil == 0] {
                b { "Light " (pips(party.light, 6)) }
                span { @if party.light == 0 { "None" } @else { (counted(party.light as usize, "turn", "turns")) } ", " (party.torches + party.oil) " spare" }
            }
            div.low[party.unrested >= MARCH] {
                b { "Rest " (pips(party.unrested, MARCH)) }
                span { @if party.unrested >= MARCH { "Due now" } @else { "in " (counted((MARCH - party.unrested) as usize, "turn", "turns")) } }
            }
        } @else if model.procedure == Procedure::Depthcrawl && is_below {
            div { b { "Layer " (model.here().location.layer.unwrap_or(0)) } span { @if model.here().location.lost { "They do not know it" } @else { "Visit " (model.visit.number) } } }
            div.low[model.party.stranded] {
                b { @if model.party.stranded { "Stranded" } @else { "A way home" } } span { @if model.visit.careless { "Careless" } @else { "Exploring" } }
            }
        } @else if model.procedure == Procedure::Pointcrawl {
            div { b { (counted(model.places.len() - 1, "room", "rooms")) } span { @if let Some(rooms) = model.visit.budget { "of " (rooms) } @else { "and no end set" } } }
            div { b { (model.ways.iter().filter(|way| way.to.is_none()).count()) " open" } span { "exits to try" } }
        }
    }
}

fn letter_of(line: &Line) -> Option<&str> {
    line.0.first().and_then(|span| {
        if let Span::Strong(letter) = span { letter.strip_suffix('.') } else { None }
    })
}

fn all_moves(scene: &Scene) -> Result<(Vec<Move>, Vec<Move>)> {
    let (moves, mut deeds) = (scene.campaign.moves()?, scene.campaign.deeds());
    deeds.retain(|deed| moves.iter().all(|next| next.action != deed.action));
    Ok((moves, deeds))
}

fn exit(links: &Links, line: &Line, moves: &[Move], deeds: &[Move]) -> Markup {
    let letter = letter_of(line);
    let mut own =
        moves.iter().chain(deeds).filter(|next| letter.is_some() && next.exit() == letter);
    let first = own
        .by_ref()
        .take(usize::from(moves.iter().any(|next| letter.is_some() && next.exit() == letter)))
        .next();
    let words = Line(line.0[usize::from(letter.is_some())..].to_vec());
    let label = |next: &Move| {
        capitalised(
            &next
                .action
                .split(' ')
                .enumerate()
                .filter(|(at, _)| *at != 1)
                .map(|(_, word)| word)
                .collect::<Vec<_>>()
                .join(" "),
        )
    };
    html! {
        li {
            @if let Some(next) = first {
                button.way type="button" data-do=(next.action) data-key=[letter.filter(|letter| *letter <= "J").map(str::to_lowercase)] {
                    kbd { (letter.unwrap_or_default()) }
                    span { @if label(next) != "Go" { b.how { (label(next).replace("Go build", "Build and go")) } " " } (links.line(&words.unlinked())) }
                }
            } @else {
                div.way { kbd { (letter.unwrap_or("·")) } span { (links.line(&words)) } }
            }
            span.deeds { @for next in own { button.plain type="button" data-do=(next.action) aria-label=(next.action) title=(next.meaning) { (label(next)) } } }
        }
    }
}

fn rolls(entry: &Logged) -> Markup {
    html! { @for roll in &entry.rolls { span.roll.yours[roll.given] { (roll.purpose()) " " span.aside { (roll.dice) } " " b { (roll.total) } } " " } }
}

/// `log` has the last entries, and `before` is how many came before them.
pub fn panel(scene: &Scene, log: &[Logged], before: usize, can_correct: bool) -> Result<Markup> {
    let (model, links, (moves, deeds)) =
        (scene.model, Links { index: scene.key.index(), only: None }, all_moves(scene)?);
    let mut card = scene.key.card(scene.campaign, false);
    let exits: Vec<Note> = card.notes.extract_if(.., |note| note.label == "Exits").collect();
    card.notes.retain(|note| note.label != "Rolled");
    let last = log.last().filter(|_| model.is_a_crawl() || model.expedition.number > 0);
    let is_below = !model.is_a_crawl() && !model.here().is_surface();
    let look = if is_below { look_of_their_place(model) } else { card.seen };
    let aloud =
        last.map(Logged::players_beside_the_card).filter(|words| !words.is_empty()).unwrap_or(look);
    // The key's own words for a place are a secret, if the party has been shown something else.
    let true_look =
        Some(card.seen).filter(|seen| !seen.is_empty() && *seen != look && !aloud.contains(seen));
    let outcome = last.map(|last| last.referee_beside_the_card(model.here())).unwrap_or_default();
    for note in &mut card.notes {
        note.text
            .0
            .retain(|span| !matches!(span, Span::Plain(words) if words.len() > 30 && aloud.contains(words.trim())));
    }
    card.notes.retain(|note| !note.text.0.is_empty());
    let party = &model.expedition;
    let alerts = [
        (model.is_fooled(), "Their map is wrong about where they are."),
        (party.in_pit, "They are in the pit."),
        (party.held_until > model.party.turn, "The door is held shut."),
    ];
    let has_secrets = !outcome.is_empty()
        || !card.notes.is_empty()
        || true_look.is_some()
        || alerts.iter().any(|(is, _)| *is);
    let ways_on = html! {
        @if !exits.is_empty() && (!model.is_a_crawl() || !model.here().is_surface()) {
            h3 { @if model.here().is_surface() { "Ways in" } @else { "Exits" } }
            ul.exits { @for note in &exits { (exit(&links, &note.text, &moves, &deeds)) } }
        }
    };
    // The exits must stay in sight, however much there is to know.
    let is_long =
        card.notes.iter().map(|note| note.text.to_string().len() + 40).sum::<usize>() > 700;
    Ok(html! {
        h2.title {
            @if !card.key.is_empty() { span.number { (card.key) } " " }
            @if model.here().is_surface() { "Outside" } @else { (card.name) } " " small { (card.size) }
        }
        @if !aloud.is_empty() { section.aloud aria-label="Tell the players" { h3 { "Tell the players" } p aria-live="polite" { (lines(aloud)) } } }
        @if !aloud.contains(look) { p.aside { (lines(look)) } }
        @if !model.is_a_crawl() && model.here().is_surface() && exits.is_empty() {
            p.alert { "This dungeon has no way in yet. Under Draw, place stairs that lead to the surface." }
        }
        @if is_long { (ways_on) }
        section.secret aria-label="For you alone" {
            @if has_secrets { h3 { "For you alone" } }
            @for (_, words) in alerts.iter().filter(|(is, _)| *is) { p.alert { (words) } }
            @if let Some(truth) = true_look { p { (lines(truth)) } }
            @if !outcome.is_empty() { p.outcome { (lines(&outcome)) } }
            (links.notes(&card.notes))
        }
        @if !is_long { (ways_on) }
        @if let Some(last) = last.filter(|last| !last.rolls.is_empty()) {
            p.rolls {
                (rolls(last))
                @if can_correct { button.link #correct type="button" { "Change a roll" } }
            }
        }
        (choices::of_bands(scene)?)
        (choices::of_treasure(model))
        (choices::lifts(scene)?)
        @if !model.is_a_crawl() { (gear(scene)?) }
        details #log {
            summary { "Log" }
            @if log.is_empty() { p.aside { "Nothing has happened yet." } }
            ol reversed start=(before + log.len()) {
                @for entry in log.iter().rev() { li { b { (capitalised(entry.action.split(' ').next().unwrap_or_default())) } " " (entry.referee) " " span.rolls { (rolls(entry)) } } }
            }
        }
        details #anything {
            summary { "Any other action" }
            form.command data-draft="action" data-words="{words}" { input name="words" aria-label="An action, in words" placeholder="note the well is poisoned" autocomplete="off" required; button.small { "Do it" } }
            dl.verbs { @for verb in verbs(model.procedure).filter(|verb| verb.word() != "pack") { dt { (verb.usage) } dd { (verb.meaning) } } }
        }
    })
}

fn gear(scene: &Scene) -> Result<Markup> {
    let party = &scene.model.expedition;
    let size = party.size.unwrap_or(scene.campaign.underworld_rules()?.party);
    Ok(html! {
        details #gear open[party.number == 0] {
            summary { "The party" }
            form.gear data-draft=(scene.draft_key("party", "")) data-words="party size {size} torches {torches} oil {oil} spikes {spikes} elf {elf} dwarf {dwarf} laden {laden}" {
                @for (name, count) in [("size", size), ("torches", party.torches), ("oil", party.oil), ("spikes", party.spikes)] {
                    label.field { (capitalised(name)) input type="number" name=(name) value=(count) min="0" max="1000" required; }
                }
                div.row.wide {
                    @for (name, label, is) in [("elf", "An elf", party.elf), ("dwarf", "A dwarf or halfling", party.dwarf), ("laden", "Laden", party.laden)] {
                        label.switch { input type="checkbox" name=(name) checked[is]; (label) }
                    }
                    button.small { "Save" }
                }
            }
        }
    })
}

pub fn actions(scene: &Scene) -> Result<Markup> {
    let (moves, deeds) = all_moves(scene)?;
    let mut keys = KEYS.to_vec();
    let button = |next: &Move| {
        let key = keys.iter().find(|(verb, _)| *verb == next.action).map(|(_, key)| *key);
        keys.retain(|(_, other)| Some(*other) != key);
        let label = if next.action.starts_with("go w") { &next.meaning } else { &next.action };
        html! {
            button.small.chief[["deeper", "enter"].contains(&next.action.as_str())] type="button" data-do=(next.action) data-key=[key] title=(next.meaning) {
                (capitalised(label)) @if let Some(key) = key { kbd { (key) } }
            }
        }
    };
    let buttons: Vec<Markup> =
        moves.iter().chain(&deeds).filter(|next| next.exit().is_none()).map(button).collect();
    Ok(html! {
        div.row {
            @for button in buttons { (button) }
            label.switch title="Be asked for each roll" { input #own-dice type="checkbox" role="switch"; "My dice" }
        }
    })
}

/// The entry of a place that was clicked, with the ways of getting the party there.
pub fn peek(scene: &Scene) -> Markup {
    let Some(place) = scene.place.filter(|place| place.id != scene.model.party.place) else {
        return html! {};
    };
    let (name, links) = (scene.handle(place), Links { index: scene.key.index(), only: None });
    html! {
        div.peek {
            button.plain type="button" data-unchoose aria-label="Close" { (icon("close")) }
            (links.entry(&scene.key.entry(place)))
            div.row {
                @if scene.campaign.can_walk_to(&place.id) { button.small.chief type="button" data-do={ "go " (name) } { "Walk there" } }
                button.small type="button" data-do={ "put " (name) } { "Put them there" }
            }
        }
    }
}
