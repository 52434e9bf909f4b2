//! How files come in: the pickers, a drop anywhere on the window, and pasted text.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::{document, window};
use wasm_bindgen::JsCast;
use web_sys::{Element, File, FileList, HtmlElement, HtmlInputElement};
use yew::prelude::*;

use super::folders;
use crate::links;
use crate::session::Side;

const FOLDER_INPUT: &str = "open-folder";

#[derive(Properties, PartialEq)]
pub struct FilesProps {
    pub on_files: Callback<(Side, Vec<File>)>,
    #[prop_or_default]
    pub has_main: bool,
    /// Where a drop goes when it lands on neither zone.
    #[prop_or_default]
    pub prefers_working: bool,
}

#[component]
pub fn FileInputs(props: &FilesProps) -> Html {
    let input = |side: Side, id: &'static str| {
        let on_files = props.on_files.clone();
        let onchange = move |event: Event| {
            let input: HtmlInputElement = event.target_unchecked_into();
            emit(&on_files, side, input.files());
            // Otherwise picking the same file again would be no change.
            input.set_value("");
        };
        html! {
            <input
                type="file"
                multiple=true
                hidden=true
                {id}
                data-testid={id}
                webkitdirectory={id == FOLDER_INPUT}
                {onchange}
            />
        }
    };
    html! {
        <>
            { for [Side::Main, Side::Working].map(|side| input(side, input_id(side))) }
            { input(Side::Main, FOLDER_INPUT) }
        </>
    }
}

pub fn open_button(side: Side, label: &'static str, class: &'static str) -> Html {
    picker_button(input_id(side), label, class)
}

pub fn open_folder_button() -> Html {
    picker_button(FOLDER_INPUT, "Choose a folder…", "")
}

fn picker_button(id: &'static str, label: &'static str, class: &'static str) -> Html {
    let onclick = move |_| {
        if let Some(input) = document().get_element_by_id(id) {
            input.unchecked_into::<HtmlElement>().click();
        }
    };
    html! { <button {class} {onclick}>{ label }</button> }
}

#[component]
pub fn DropTarget(props: &FilesProps) -> Html {
    let is_over = use_state_eq(|| false);
    let setter = is_over.setter();
    use_effect_with((props.on_files.clone(), props.has_main), |(on_files, has_main)| {
        let on_files = on_files.clone();
        let on_paste = move |event: &Event| {
            let Some(data) = event.unchecked_ref::<web_sys::ClipboardEvent>().clipboard_data() else {
                return;
            };
            match data.get_data("text/plain").ok().filter(|text| !text.trim().is_empty()) {
                Some(text) if let Some(fragment) = links::pasted_fragment(&text) => {
                    drop(window().location().set_hash(&fragment))
                }
                Some(text) => on_files
                    .emit((Side::Main, folders::renamed(&text.into(), "pasted.txt").into_iter().collect())),
                None => emit(&on_files, Side::Main, data.files()),
            }
        };
        let listener = (!has_main).then(|| EventListener::new(&window(), "paste", on_paste));
        move || drop(listener)
    });
    let fallback = if props.has_main && props.prefers_working { Side::Working } else { Side::Main };
    use_effect_with((props.on_files.clone(), fallback), move |(on_files, _)| {
        let listeners = ["dragenter", "dragover", "dragleave", "drop"].map(|name| {
            let (setter, on_files) = (setter.clone(), on_files.clone());
            EventListener::new_with_options(
                &window(),
                name,
                EventListenerOptions::enable_prevent_default(),
                move |event| {
                    let event: &DragEvent = event.unchecked_ref();
                    let Some(data) =
                        event.data_transfer().filter(|data| data.types().includes(&"Files".into(), 0))
                    else {
                        return;
                    };
                    event.prevent_default();
                    setter.set(name != "drop" && (name != "dragleave" || event.related_target().is_some()));
                    if name == "drop" {
                        let side = match event.target_dyn_into::<Element>().map(|zone| zone.id()).as_deref() {
                            Some("drop-main") => Side::Main,
                            Some("drop-working") => Side::Working,
                            _ => fallback,
                        };
                        let Some(entries) = folders::dropped(&data) else {
                            return emit(&on_files, side, data.files());
                        };
                        let on_files = on_files.clone();
                        yew::platform::spawn_local(async move {
                            on_files.emit((side, folders::files_under(entries).await))
                        });
                    }
                },
            )
        });
        move || drop(listeners)
    });
    html! {
        if *is_over {
            <div class="drop-overlay">
                <div id="drop-main">{ "Drop to open" }</div>
                if props.has_main {
                    <div id="drop-working">{ "Drop to compare, as the working cluster" }</div>
                }
            </div>
        }
    }
}

fn input_id(side: Side) -> &'static str {
    if side == Side::Main { "open-file" } else { "open-baseline" }
}

fn emit(on_files: &Callback<(Side, Vec<File>)>, side: Side, list: Option<FileList>) {
    let files: Vec<File> = list
        .iter()
        .flat_map(|list| (0..list.length()).filter_map(|index| folders::picked(list.get(index)?)))
        .collect();
    if !files.is_empty() {
        on_files.emit((side, files));
    }
}
