//! Speed against flash, with a panel for each workload.

use super::Parser;
use super::patch::{DOT_RADIUS, Patch};
use crate::bench::feed::Delivery;
use crate::bench::figures::Row;
use crate::bench::source::Kind;
use anyhow::Result;
use gramlet_measure::Core;
use plotters::coord::Shift;
use plotters::coord::ranged1d::ValueFormatter;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use std::ops::Range;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

const PANEL: (u32, u32) = (460, 320);
const COLUMNS: usize = 2;
const FONT: (&str, i32) = ("sans-serif", 15);
/// About the width and height of a letter. The reader's browser picks the font.
const LETTER: (i32, i32) = (7, 11);

// From the palette of Okabe and Ito, which colour-blind readers can tell apart.
const GRAMLET: RGBColor = RGBColor(213, 94, 0);
const FOLDED: RGBColor = RGBColor(204, 121, 167);
const TABLES: RGBColor = RGBColor(0, 114, 178);
const CODE: RGBColor = RGBColor(0, 158, 115);
const OTHERS: RGBColor = RGBColor(110, 110, 110);

pub fn svg(rows: &[Row]) -> Result<String> {
    let parsers = Parser::all(rows);
    let workloads = Vec::from_iter(parsers.chunk_by(|left, right| left.workload == right.workload));
    // The legend takes a panel.
    let lines = (workloads.len() + 1).div_ceil(COLUMNS);
    let mut svg = String::new();
    let size = (PANEL.0 * COLUMNS as u32, PANEL.1 * lines as u32);
    let page = SVGBackend::with_string(&mut svg, size).into_drawing_area();
    page.fill(&WHITE)?;
    for (index, area) in page.split_evenly((lines, COLUMNS)).iter().enumerate() {
        match index.checked_sub(1).map(|index| workloads.get(index)) {
            None => legend(area)?,
            Some(Some(parsers)) => panel(&page, area, parsers)?,
            Some(None) => {}
        }
    }
    page.present()?;
    drop(page);
    Ok(svg)
}

fn legend(area: &Area) -> Result<()> {
    let lines = [
        (None, "Speed against flash on a Cortex-M3."),
        (None, "Lower is faster, and left is smaller."),
        (Some(GRAMLET), "Gramlet, as tables"),
        (Some(FOLDED), "Gramlet, folded"),
        (Some(TABLES), "peers that run tables"),
        (Some(CODE), "peers that are code"),
        (Some(OTHERS), "libraries, and hand-written C"),
        (None, "A line joins a parser's builds for size and for speed."),
    ];
    for (y, (colour, text)) in (60..).step_by(30).zip(lines) {
        if let Some(colour) = colour {
            area.draw(&Circle::new((66, y + 6), DOT_RADIUS, colour.filled()))?;
        }
        area.draw(&Text::new(text, (if colour.is_some() { 80 } else { 60 }, y), (FONT.0, 18)))?;
    }
    Ok(())
}

fn panel(page: &Area, area: &Area, parsers: &[Parser]) -> Result<()> {
    let series = Vec::from_iter(parsers.iter().map(points));
    let flash = with_margins(series.iter().flatten().map(|point| point.0), 2.2);
    let speed = with_margins(series.iter().flatten().map(|point| point.1), 1.4);
    let mut chart = ChartBuilder::on(area)
        .caption(parsers[0].workload.to_string(), (FONT.0, 20))
        .margin(10)
        .x_label_area_size(38)
        .y_label_area_size(54)
        .build_cartesian_2d(axis(flash), axis(speed))?;
    chart
        .configure_mesh()
        .x_desc("flash in KB")
        .y_desc("instructions per byte")
        .x_label_formatter(&|bytes| (bytes / 1000.0).to_string())
        .y_label_formatter(&f64::to_string)
        .label_style(FONT)
        .bold_line_style(BLACK.mix(0.08))
        .light_line_style(TRANSPARENT)
        .draw()?;

    let pixels = |points: &Vec<_>| Vec::from_iter(points.iter().map(|it| chart.backend_coord(it)));
    let dots = Vec::from_iter(series.iter().map(pixels));
    let mut taken = Vec::from_iter(dots.iter().flat_map(|dots| Patch::along(dots)));
    let (across, down) = chart.plotting_area().get_pixel_range();
    let bounds = Patch { across, down };
    for (parser, dots) in parsers.iter().zip(dots) {
        let colour = colour(parser.rows[0]);
        page.draw(&PathElement::new(dots.clone(), colour.stroke_width(2)))?;
        for &dot in &dots {
            page.draw(&Circle::new(dot, DOT_RADIUS, colour.filled()))?;
        }
        let (width, height) = (LETTER.0 * parser.name.len() as i32, LETTER.1);
        let places = dots.iter().flat_map(|&dot| Patch::beside(dot, width, height));
        let crowding = |(place, _): &(Patch, HPos)| {
            let outside = place.overlap(place) - place.overlap(&bounds);
            outside + taken.iter().map(|patch| patch.overlap(place)).sum::<usize>()
        };
        if let Some((place, side)) = places.min_by_key(crowding) {
            let style = FONT.into_font().color(&colour).pos(Pos::new(side, VPos::Top));
            page.draw(&Text::new(parser.name, place.anchor(side), style))?;
            taken.push(place);
        }
    }
    Ok(())
}

/// The flash and speed of each build: in bulk, unless the parser takes only single bytes.
fn points(parser: &Parser) -> Vec<(f64, f64)> {
    let mut deliveries = Delivery::BOTH.into_iter().map(|it| parser.builds(Core::M3, it));
    let builds = deliveries.find(|builds| !builds.is_empty()).unwrap_or_default();
    builds.iter().map(|row| (row.flash as f64, row.instructions_per_byte)).collect()
}

fn colour(row: &Row) -> RGBColor {
    match row.kind {
        Kind::Code if row.is_ours() => FOLDED,
        _ if row.is_ours() => GRAMLET,
        Kind::Tables => TABLES,
        Kind::Code => CODE,
        Kind::Library | Kind::Hand => OTHERS,
    }
}

fn with_margins(values: impl Iterator<Item = f64> + Clone, factor: f64) -> Range<f64> {
    values.clone().fold(f64::MAX, f64::min) / factor..values.fold(0.0, f64::max) * factor
}

/// A logarithmic axis, with ticks at 1, 2 and 5 of each decade.
fn axis(range: Range<f64>) -> impl Ranged<ValueType = f64> + ValueFormatter<f64> {
    let ticks = (0..7).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)));
    let ticks = ticks.filter(|tick| range.contains(tick)).collect();
    range.log_scale().with_key_points(ticks)
}
