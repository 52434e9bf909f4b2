//! Which lanes are shown, in which order.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use mustsee_api::{Chart, Lane, LaneFilter, LaneGroup};

use crate::geometry::Range;

#[derive(Clone, Copy, PartialEq)]
pub enum Row {
    Heading(LaneGroup),
    Warnings,
    Lane { index: usize, is_working: bool, fold: Option<bool> },
}

/// All that the plot draws from.
#[derive(PartialEq)]
pub struct Sheet {
    pub chart: Rc<Chart>,
    pub working: Option<Rc<Chart>>,
    pub rows: Vec<Row>,
}

impl Sheet {
    /// A working cluster's lane stands directly above its twin, so that the point where they part is plain.
    pub fn new(
        chart: Rc<Chart>,
        working: Option<Rc<Chart>>,
        filter: &LaneFilter,
        range: Range,
        unfolded: &[String],
    ) -> Sheet {
        let twins = working.iter().flat_map(|working| working.lanes.iter().enumerate());
        let twins: HashMap<&str, usize> = twins.map(|(index, lane)| (lane.id.as_str(), index)).collect();
        let parents: HashSet<&String> = chart.lanes.iter().filter_map(|lane| lane.parent.as_ref()).collect();
        let (mut rows, mut group) = (Vec::new(), None);
        let mut shown_parent = None;
        // A node or workload with a finding would otherwise lie out of sight, below thirty operators.
        let lifted: HashSet<&String> = chart
            .lanes
            .iter()
            .filter(|lane| lane.finding.is_some() && lane.group > LaneGroup::Operators)
            .map(|lane| &lane.id)
            .collect();
        let mut lanes: Vec<_> = chart.lanes.iter().enumerate().collect();
        lanes.sort_by_key(|(_, lane)| {
            (lane.group != LaneGroup::Version, !lifted.contains(lane.parent.as_ref().unwrap_or(&lane.id)))
        });
        for (index, lane) in lanes {
            let is_shown = match &lane.parent {
                Some(parent) => shown_parent == Some(parent) && unfolded.contains(parent),
                None => {
                    lane.group == LaneGroup::Version
                        || filter.admits(lane, range.from as i64, range.to as i64)
                }
            };
            if !is_shown {
                continue;
            }
            shown_parent = lane.parent.as_ref().or(Some(&lane.id));
            if group.replace(lane.group) != Some(lane.group) && lane.group != LaneGroup::Version {
                rows.push(Row::Heading(lane.group));
            }
            rows.extend(twins.get(lane.id.as_str()).map(|&index| Row::Lane {
                index,
                is_working: true,
                fold: None,
            }));
            rows.push(Row::Lane {
                index,
                is_working: false,
                fold: parents.contains(&lane.id).then(|| unfolded.contains(&lane.id)),
            });
        }
        if !chart.warnings.is_empty() {
            rows.insert(
                rows.iter().position(|row| matches!(row, Row::Heading(_))).unwrap_or(rows.len()),
                Row::Warnings,
            );
        }
        Sheet { chart, working, rows }
    }

    /// A lane, and how much later than its own times it is drawn.
    pub fn lane(&self, index: usize, is_working: bool) -> (&Lane, f64) {
        let chart = self.working.as_ref().filter(|_| is_working).unwrap_or(&self.chart);
        (&chart.lanes[index], (self.chart.origin - chart.origin).0 as f64)
    }
}
