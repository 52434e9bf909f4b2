//! A text of any length, of which only the lines in sight are asked for and drawn.

use mustsee_api::{BundleId, GetLines, TextOf};
use web_sys::Element;
use yew::prelude::*;

use crate::client::use_query;

const ROW_PIXELS: f64 = 18.0;
/// Firefox collapses an element taller than 17 million pixels, so a longer text scrolls faster.
const MOST_PIXELS: f64 = 8_000_000.0;
const PAGE_LINES: u64 = 100;
/// Lines kept in sight above a marked one.
const CONTEXT_LINES: u64 = 8;

#[derive(Properties, PartialEq)]
pub struct LineProps {
    pub bundle: BundleId,
    pub text: TextOf,
    /// The line to scroll to and mark.
    #[prop_or_default]
    pub line: Option<u64>,
}

#[component]
pub fn LineViewer(props: &LineProps) -> Html {
    let frame = use_node_ref();
    let wanted = props.line.unwrap_or(0).saturating_sub(CONTEXT_LINES + 1);
    // The index of the line at the top, and the scroll position that it is drawn at.
    let top = use_state_eq(|| (wanted as f64, 0.0));
    let first = (top.0 as u64 / PAGE_LINES).saturating_sub(1) * PAGE_LINES + 1;
    let query =
        GetLines { bundle: props.bundle, text: props.text.clone(), first, count: 4 * PAGE_LINES as usize };
    let answer = use_query(Some(query));
    let total = answer.ready().map_or(0, |lines| lines.total) as f64;
    let height = (total * ROW_PIXELS).min(MOST_PIXELS);
    let lines_per_pixel = move |frame: &Element| {
        let sight = f64::from(frame.client_height());
        if height < MOST_PIXELS { 1.0 / ROW_PIXELS } else { (total - sight / ROW_PIXELS) / (height - sight) }
    };

    use_effect_with((props.line, total as u64), {
        let (frame, top) = (frame.clone(), top.setter());
        move |_| {
            if let Some(frame) = frame.cast::<Element>() {
                frame.scroll_to_with_x_and_y(0.0, wanted as f64 / lines_per_pixel(&frame));
                let scrolled = f64::from(frame.scroll_top());
                top.set(((wanted as f64).min((scrolled + 1.0) * lines_per_pixel(&frame)), scrolled));
            }
        }
    });
    let onscroll = {
        let top = top.clone();
        move |event: Event| {
            let frame: Element = event.target_unchecked_into();
            let scrolled = f64::from(frame.scroll_top());
            if scrolled != top.1 {
                top.set((scrolled * lines_per_pixel(&frame), scrolled));
            }
        }
    };
    answer.show(|page| {
        let offset = top.1 + ((page.first - 1) as f64 - top.0) * ROW_PIXELS;
        html! {
            <div class="lines" ref={frame} {onscroll} tabindex="0" role="region" aria-label="Text" data-testid="lines">
                <div style={format!("height:{height}px;--digits:{}ch", page.total.to_string().len())}>
                    <div style={format!("top:{offset}px")}>
                        for (number, line) in (page.first..).zip(&page.lines) {
                            <div key={number} data-line={number.to_string()} class={classes!((props.line == Some(number)).then_some("marked"))}>{ line }</div>
                        }
                    </div>
                </div>
                if page.total == 0 {
                    <p class="empty">{ "This file is empty." }</p>
                }
            </div>
        }
    })
}
