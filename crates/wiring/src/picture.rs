//! Folds the hops around an object into a few boxes, and puts those in columns.

use std::cmp::Reverse;

use itertools::Itertools;
use mustsee_api::{Health, LinkKind, LinkState, PictureArrow, PictureBox, RelatedPicture, Subject};
use mustsee_cluster::{Kind, Object};
use rustc_hash::FxHashMap;

use crate::hop::Hop;
use crate::related::hops;

/// More objects of one kind than this, that fare alike, share a box.
const MOST_ALIKE: usize = 3;
const LISTED_LINKS: usize = 200;

/// What a box stands for.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Place<'h> {
    Object(&'h Subject),
    /// Objects of a kind and a health, with whether hops only start at them.
    Folded(&'h str, Health, bool),
    /// Where the hops of a kind end that lead nowhere.
    DeadEnd(LinkKind, LinkState),
}

pub fn picture(object: Object<'_>) -> RelatedPicture {
    let mut hops = hops(object);
    hops.sort_by_key(|hop| Reverse(hop.state));
    let health = |subject: &Subject| object.cluster().find(subject).map_or(Health::Unknown, Object::health);
    let targets = hops.iter().filter_map(|hop| hop.to.as_ref()).counts();
    let group = |subject| -> Place<'_> {
        let subject: &Subject = subject;
        Place::Folded(&subject.kind, health(subject), !targets.contains_key(subject))
    };
    let subjects = hops.iter().flat_map(|hop| [Some(&hop.from), hop.to.as_ref()]).flatten().unique();
    let sizes = subjects.filter(|subject| *subject != object.subject()).map(group).counts();
    let place = |subject| match group(subject) {
        folded if subject != object.subject() && sizes[&folded] > MOST_ALIKE => folded,
        _ => Place::Object(subject),
    };
    let (mut boxes, mut numbers, mut arrows) = (Vec::new(), FxHashMap::default(), Vec::<PictureArrow>::new());
    for hop in &hops {
        let ends = [place(&hop.from), hop.to.as_ref().map_or(Place::DeadEnd(hop.kind, hop.state), place)];
        let [from, to] = [0, 1].map(|end| {
            *numbers.entry(ends[end].clone()).or_insert_with(|| {
                let subject = hop.to.as_ref().filter(|_| end == 1).unwrap_or(&hop.from);
                let (heading, label, health) = match ends[end] {
                    Place::Object(_) => (subject.kind.clone(), subject.name.clone(), health(subject)),
                    Place::Folded(_, health, _) => (
                        subject.kind.clone(),
                        format!("{} {}", sizes[&ends[end]], Kind::of(subject).plural()),
                        health,
                    ),
                    Place::DeadEnd(LinkKind::Probes, state) => {
                        ("Probe".to_owned(), "fails".to_owned(), state.health())
                    }
                    Place::DeadEnd(_, state) => (
                        "Pod".to_owned(),
                        if hop.is_broken() { "none" } else { "none shown" }.to_owned(),
                        state.health(),
                    ),
                };
                let is_current = ends[end] == Place::Object(object.subject());
                boxes.push(PictureBox {
                    subject: subject.clone(),
                    heading,
                    label,
                    health,
                    is_current,
                    column: 0,
                });
                boxes.len() - 1
            })
        });
        // The hops come worst first, so an arrow shows the worst of those that it stands for.
        if from != to && arrows.iter().all(|arrow| (arrow.from, arrow.to) != (from, to)) {
            arrows.push(PictureArrow { from, to, state: hop.state, why: hop.why.clone() });
        }
    }
    set_columns(&mut boxes, &arrows);
    let links = hops.iter().take(LISTED_LINKS).map(Hop::link).collect();
    RelatedPicture { boxes, arrows, links, more_links: hops.len().saturating_sub(LISTED_LINKS) }
}

/// Each box stands right of all that lead to it, and as near as that allows to those that it leads to.
fn set_columns(boxes: &mut [PictureBox], arrows: &[PictureArrow]) {
    /// No chain is longer, unless it is a circle.
    const MOST_COLUMNS: usize = 8;
    for _ in 0..MOST_COLUMNS {
        for arrow in arrows {
            boxes[arrow.to].column =
                boxes[arrow.to].column.max(boxes[arrow.from].column + 1).min(MOST_COLUMNS);
        }
    }
    for _ in 0..MOST_COLUMNS {
        for number in 0..boxes.len() {
            let next =
                arrows.iter().filter(|arrow| arrow.from == number).map(|arrow| boxes[arrow.to].column).min();
            boxes[number].column = boxes[number].column.max(next.unwrap_or(0).saturating_sub(1));
        }
    }
    let used = boxes.iter().map(|own| own.column).sorted().dedup().collect_vec();
    boxes.iter_mut().for_each(|own| own.column = used.partition_point(|column| *column < own.column));
}
