//! Saves every lane that passes the filter as a picture.

use gloo::utils::{document, window};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{CanvasRenderingContext2d, Element, HtmlCanvasElement, HtmlImageElement, XmlSerializer};
use yew::prelude::*;

use super::plot::Plot;
use crate::widgets::download;

const WIDTH: f64 = 1400.0;
/// Browsers refuse a canvas much taller.
const MOST_PNG_PIXELS: f64 = 16_000.0;

#[derive(Properties, PartialEq)]
pub struct ExportProps {
    pub plot: Plot,
}

#[component]
pub fn Export(ExportProps { plot }: &ExportProps) -> Html {
    let format = use_state(|| None::<&'static str>);
    let has_failed = use_state(|| false);
    let holder = use_node_ref();
    use_effect_with(*format, {
        let (format, holder, has_failed) = (format.setter(), holder.clone(), has_failed.setter());
        move |wanted| {
            if let (Some(wanted), Some(svg)) =
                (*wanted, holder.cast::<Element>().and_then(|holder| holder.first_element_child()))
            {
                yew::platform::spawn_local(async move {
                    has_failed.set(save(&svg, wanted).await.is_err());
                    format.set(None);
                });
            }
        }
    });
    html! {
        <>
            for name in ["svg", "png"] {
                <button title="Save as a picture" onclick={let format = format.setter(); move |_| format.set(Some(name))}>{ name.to_uppercase() }</button>
            }
            if *has_failed { <span role="alert">{ "The browser could not make the picture." }</span> }
            if format.is_some() { <div class="plot-export" ref={holder}>{ plot.draw(WIDTH, plot.full_height(), 0.0) }</div> }
        </>
    }
}

async fn save(svg: &Element, format: &str) -> Result<(), JsValue> {
    inline_styles(svg)?;
    let text = XmlSerializer::new()?.serialize_to_string(svg)?.replace(char::is_control, " ");
    let mut address = format!("data:image/svg+xml;charset=utf-8,{}", js_sys::encode_uri_component(&text));
    if format == "png" {
        let image = HtmlImageElement::new()?;
        image.set_src(&address);
        JsFuture::from(image.decode()).await?;
        let zoom = (MOST_PNG_PIXELS / f64::from(image.height())).min(2.0);
        let (width, height) = (WIDTH * zoom, f64::from(image.height()) * zoom);
        let canvas: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
        canvas.set_width(width as u32);
        canvas.set_height(height as u32);
        let context: CanvasRenderingContext2d =
            canvas.get_context("2d")?.ok_or(JsValue::NULL)?.unchecked_into();
        context.draw_image_with_html_image_element_and_dw_and_dh(&image, 0.0, 0.0, width, height)?;
        address = canvas.to_data_url()?;
    }
    download(&format!("timeline.{format}"), &address);
    Ok(())
}

/// A saved picture has no style sheet, so each shape takes its looks as attributes.
fn inline_styles(svg: &Element) -> Result<(), JsValue> {
    const PAINT: [&str; 5] = ["fill", "fill-opacity", "stroke", "stroke-width", "stroke-dasharray"];
    const FONT: [&str; 3] = ["font-family", "font-size", "font-weight"];
    let shapes = svg.query_selector_all("text, path, rect, line")?;
    for shape in
        (0..shapes.length()).filter_map(|index| shapes.get(index)).map(JsCast::unchecked_into::<Element>)
    {
        let style = window().get_computed_style(&shape)?.ok_or(JsValue::NULL)?;
        for property in PAINT.iter().chain(if shape.tag_name() == "text" { &FONT[..] } else { &[] }) {
            shape.set_attribute(property, &style.get_property_value(property)?)?;
        }
    }
    Ok(())
}
