//! Two objects side by side: one from each cluster, or two from one.

use mustsee_api::{DiffLine, Excerpt, GetPair, Pair, PinTarget, count_of, side_labels};
use yew::prelude::*;

use super::list::field_table;
use crate::client::use_query;
use crate::route::View;
use crate::route::params::pair;
use crate::views::props::ViewProps;
use crate::widgets::{PinButton, excerpt_button, source_link};

#[component]
pub fn PairView(props: &ViewProps) -> Html {
    let route = &props.route;
    let right = (props.bundle(), route.value(pair::RIGHT).unwrap_or_default());
    let is_across = route.has(pair::WORKING);
    let left = match route.value(pair::WORKING) {
        Some(subject) => props.first_working().map(|working| (working, subject)),
        None => route.value(pair::LEFT).map(|subject| (props.bundle(), subject)),
    };
    let answer = use_query(left.clone().map(|left| GetPair { left, right: right.clone() }));
    let Some(left) = left else {
        return html! {
            <p class="notice">{ "This comparison needs a working cluster. Open one under Compare." }</p>
        };
    };
    let mut list = route.without(pair::WORKING).without(pair::RIGHT);
    list.view = View::Compare;
    let manifest = Excerpt::Manifest { subject: left.1.clone(), is_working: left.0 != props.main.id };
    answer.show(|pair| {
        let labels = if is_across { side_labels(pair.is_same_cluster) } else { ["Left", "Right"] };
        let (unexpected, noise) = pair.fields.split_at(pair.fields.partition_point(|field| field.expected.is_none()));
        html! {
            <>
                <section class="card">
                    <div class="toolbar">
                        if is_across { <a href={list.to_string()}>{ "← All differences" }</a> }
                        <h1>{ right.1.with_group() }</h1>
                        <span class="spacer" />
                        if is_across { <PinButton target={PinTarget::Difference(right.1.clone())} /> }
                    </div>
                    <div class="sides">
                        for ((label, (bundle, subject)), source) in labels.iter().zip([&left, &right]).zip(&pair.sources) {
                            <div>
                                <h2>{ *label }<span class="count">{ &subject.name }</span></h2>
                                { source.as_ref().map_or("Not in this input".into(), |source| source_link(source, *bundle != props.main.id)) }
                            </div>
                        }
                    </div>
                    if let [Some(_), None] = pair.sources {
                        <p class="notice toolbar">
                            { excerpt_button("Copy as manifest…", "Copy as manifest", manifest.clone()) }
                            { "Review it before you apply it: it comes from another bundle, and may hold \
                               names and settings that do not fit." }
                        </p>
                    }
                    { field_table(unexpected, labels, None) }
                    if !noise.is_empty() {
                        <details>
                            <summary>
                                { count_of(noise.len(), "expected difference") }
                            </summary>
                            { field_table(noise, labels, None) }
                        </details>
                    }
                </section>
                <section class="card"><h2>{ "YAML" }</h2>{ side_by_side(pair) }</section>
            </>
        }
    })
}

fn side_by_side(pair: &Pair) -> Html {
    let cell = |line: &Option<DiffLine>, class: &'static str, sign: &'static str| match line {
        None => html! { <td class="lacking" /> },
        Some(line) => html! {
            <td
                class={classes!(line.is_changed.then_some(class))}
                data-sign={if line.is_changed { sign } else { " " }}
            >
                for (is_marked, text) in &line.pieces { if *is_marked { <mark>{ text }</mark> } else { { text } } }
            </td>
        },
    };
    html! {
        <table class="side-by-side" data-testid="side-by-side">
            for row in &pair.rows {
                if let Some([left, right]) = row {
                    <tr>{ cell(left, "removed", "−") }{ cell(right, "added", "+") }</tr>
                } else {
                    <tr><td class="lacking" colspan="2">{ "⋯" }</td></tr>
                }
            }
        </table>
    }
}
