//! A metric, as far as the objects of a bundle show it.

use mustsee_api::Source;
use mustsee_cluster::Field;

use super::vector::{Bounds, Labels};

pub struct Series<'c> {
    pub labels: Labels,
    pub value: Bounds,
    pub origin: Origin<'c>,
}

pub enum Origin<'c> {
    Field(Field<'c>),
    File(Source),
}

#[derive(Default)]
pub struct Metric<'c> {
    pub series: Vec<Series<'c>>,
    /// The values of further series that were not collected, if there may be any.
    pub unseen: Option<Bounds>,
    /// What shows that there are no others.
    pub list: Option<Source>,
}

impl<'c> Series<'c> {
    pub fn new<'l>(
        labels: impl IntoIterator<Item = (&'l str, &'l str)>,
        value: Bounds,
        origin: Origin<'c>,
    ) -> Series<'c> {
        let labels = labels.into_iter().filter(|(_, value)| !value.is_empty());
        Series {
            labels: labels.map(|(name, value)| (name.to_owned(), value.to_owned())).collect(),
            value,
            origin,
        }
    }

    pub fn cite(&self) -> Source {
        match &self.origin {
            Origin::Field(field) => field.cite(),
            Origin::File(source) => source.clone(),
        }
    }
}
