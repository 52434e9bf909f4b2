//! Quantities, and what a pod requests.

use super::Pod;
use crate::{Field, Value};

/// In cores or bytes. What cannot be read counts as nothing.
pub fn quantity(value: &Value) -> f64 {
    parse(&value.to_string()).filter(|amount| amount.is_finite()).unwrap_or(0.0)
}

fn parse(text: &str) -> Option<f64> {
    let number = text.trim_end_matches(char::is_alphabetic);
    let power = |letter: &str| Some("kMGTPE".find(letter)? as i32 + 1);
    let factor = match &text[number.len()..] {
        "" => 1.0,
        "m" => 1e-3,
        "u" => 1e-6,
        "n" => 1e-9,
        "Ki" => 1024.0,
        unit if let Some(letter) = unit.strip_suffix('i') => 1024_f64.powi(power(letter)?),
        unit => 1000_f64.powi(power(unit)?),
    };
    Some(number.parse::<f64>().ok()? * factor)
}

/// The reverse of [`quantity`], for people.
pub fn amount(resource: &str, amount: f64) -> String {
    const MIB: f64 = 1024.0 * 1024.0;
    let is_bytes =
        resource.ends_with("memory") || resource.ends_with("storage") || resource.contains("hugepages");
    match resource.rsplit('.').next().unwrap_or_default() {
        "cpu" if amount >= 10.0 => format!("{amount:.1}"),
        "cpu" => format!("{:.0}m", amount * 1000.0),
        _ if is_bytes && amount >= 1024.0 * MIB => format!("{:.1}Gi", amount / 1024.0 / MIB),
        _ if is_bytes => format!("{:.0}Mi", amount / MIB),
        _ => format!("{amount:.0}"),
    }
}

/// As the scheduler and quotas count: the most that runs at one time, sidecars included.
pub fn pod_total(spec: Field<'_>, of_container: impl Fn(Field<'_>) -> f64) -> f64 {
    let (mut sidecars, mut at_start) = (0.0, 0.0_f64);
    for container in spec.get("initContainers").items() {
        match container.get("restartPolicy").str() {
            "Always" => sidecars += of_container(container),
            _ => at_start = at_start.max(sidecars + of_container(container)),
        }
    }
    at_start.max(sidecars + spec.get("containers").items().map(of_container).sum::<f64>())
}

impl Pod<'_> {
    pub fn requested(self, resource: &str) -> f64 {
        let request = |container: Field<'_>| quantity(container.at("resources.requests").get(resource).value);
        pod_total(self.0.at("spec"), request) + quantity(self.0.at("spec.overhead").get(resource).value)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn quantities_have_decimal_and_binary_units() {
        let amounts = ["250m", "2", "1e3", "1k", "1Ki", "3Mi", "2G", "x"].map(super::parse);
        assert_eq!(amounts[..7], [0.25, 2.0, 1e3, 1e3, 1024.0, 3_145_728.0, 2e9].map(Some));
        assert_eq!(amounts[7], None);
    }
}
