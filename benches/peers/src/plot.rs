//! Draws the times of a cached floor on logarithmic axes.

use std::error::Error;

use plotters::prelude::*;

use crate::machine;

const PICTURE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/images/floor-times.svg");

const COLOURS: [RGBColor; 5] = [
    RGBColor(200, 40, 40),
    RGBColor(40, 70, 130),
    RGBColor(230, 150, 40),
    RGBColor(150, 150, 150),
    RGBColor(70, 150, 90),
];

/// The times of one contender.
pub struct Curve {
    pub label: &'static str,
    /// Each has a number of digits, and the seconds for that size.
    pub points: Vec<(f64, f64)>,
}

pub fn draw(curves: &[Curve]) -> Result<(), Box<dyn Error>> {
    let caption = format!("Time for ⌊nφ⌋ on {} (lower is better)", machine::name());
    let area = SVGBackend::new(PICTURE, (760, 520)).into_drawing_area();
    area.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&area)
        .caption(caption, ("sans-serif", 20))
        .margin(20)
        .x_label_area_size(40)
        .y_label_area_size(60)
        .build_cartesian_2d((1e2..1e7).log_scale(), (1e-8..1e1).log_scale())?;
    let power = |value: &f64| format!("{value:.0e}");
    let mut mesh = chart.configure_mesh();
    mesh.max_light_lines(0).x_label_formatter(&power).y_label_formatter(&power);
    mesh.x_desc("digits of n").y_desc("seconds").draw()?;

    for (curve, colour) in curves.iter().zip(COLOURS) {
        let (points, style) = (curve.points.iter().copied(), colour.stroke_width(2));
        let legend = move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style);
        chart.draw_series(LineSeries::new(points, style))?.label(curve.label).legend(legend);
    }
    let mut labels = chart.configure_series_labels();
    labels.position(SeriesLabelPosition::UpperLeft).background_style(WHITE).draw()?;
    Ok(area.present()?)
}
