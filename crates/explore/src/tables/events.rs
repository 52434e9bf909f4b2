//! Events, newest first, with repeats of one message about one object in one row.

use std::cmp::Reverse;

use itertools::Itertools;
use mustsee_api::{Health, LinkTarget};
use mustsee_cluster::kube::Event;

use super::{Sheet, age};

pub(super) fn sheet<'c>(events: impl Iterator<Item = Event<'c>>) -> Sheet {
    let mut sheet = Sheet::with_columns(&["LAST SEEN", "TYPE", "REASON", "OBJECT", "COUNT", "MESSAGE"]);
    let groups = events
        .into_group_map_by(|event| (event.0.namespace(), event.about(), event.reason(), event.message()));
    let latest = groups
        .into_values()
        .filter_map(|repeats| Some((*repeats.iter().max_by_key(|event| event.last_seen())?, repeats)));
    for (event, repeats) in
        latest.sorted_by_cached_key(|(event, _)| (Reverse(event.last_seen()), event.0.name()))
    {
        let about = event.about().map(|about| format!("{}/{}", about.kind.to_lowercase(), about.name));
        let count = repeats.iter().fold(0_i64, |sum, event| sum.saturating_add(event.count()));
        let cells = [
            age(event.last_seen(), event.0),
            event.0.at("type").to_string(),
            event.reason().into(),
            about.unwrap_or_default(),
            count.to_string(),
            event.message().into(),
        ];
        let health = if event.is_warning() { Health::Warning } else { Health::Neutral };
        sheet.push(LinkTarget::Object(event.0.subject().clone()), health, event.0.namespace(), cells).time =
            event.last_seen().filter(|_| !event.0.cluster().is_undated());
    }
    sheet
}
