//! Charts in the format PNG.

use plotters::prelude::*;
use plotters::style::register_font;

pub(crate) type Area<'a> = DrawingArea<BitMapBackend<'a>, plotters::coord::Shift>;
type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

pub(crate) const SQUARE: (u32, u32) = (720, 720);
pub(crate) const INK: RGBColor = RGBColor(40, 70, 130);

/// Lets `draw` fill a white picture, and returns the bytes of its file.
pub(crate) fn png(
    size: (u32, u32),
    draw: impl FnOnce(&Area<'_>) -> Outcome<()>,
) -> Outcome<Vec<u8>> {
    // A font of its own makes the pictures the same on every machine.
    register_font("sans-serif", FontStyle::Normal, dejavu::sans::regular())
        .map_err(|_| "bad font")?;
    // Plotters encodes a picture only into a file, whose name gives the format.
    let draft = tempfile::NamedTempFile::with_suffix(".png")?;
    let area = BitMapBackend::new(draft.path(), size).into_drawing_area();
    area.fill(&WHITE)?;
    draw(&area)?;
    area.present()?;
    Ok(std::fs::read(&draft)?)
}

pub(crate) fn chart<'a, 'b>(
    area: &'a Area<'b>,
    caption: &str,
) -> ChartBuilder<'a, 'a, BitMapBackend<'b>> {
    let mut builder = ChartBuilder::on(area);
    builder
        .caption(caption, ("sans-serif", 22))
        .margin(16)
        .x_label_area_size(40)
        .y_label_area_size(48);
    builder
}
