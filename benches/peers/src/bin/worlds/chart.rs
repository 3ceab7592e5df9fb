//! The chart of `docs/performance.md`: a bar for each contender, on a logarithmic scale.

use std::fmt::Write;

use blockshapes_peers::report::Row;

const COLOURS: [(&str, &str); 6] = [
    ("sections", "#3f7fbf"),
    ("map", "#5f9fd0"),
    ("closure", "#8fb8df"),
    ("list", "#e0a030"),
    ("bits", "#b08850"),
    ("azalea", "#c06080"),
];
const LEFT: f64 = 190.0;
const PIXELS_PER_DECADE: f64 = 160.0;
const BAR: f64 = 11.0;

pub fn draw(rows: &[&Row]) -> String {
    let x = |nanoseconds: f64| LEFT + (nanoseconds / 20.0).log10() * PIXELS_PER_DECADE;
    let mut body = String::new();
    let mut y = 30.0;
    for Row { label, timings, .. } in rows {
        let _ = writeln!(
            body,
            "<text x='{}' y='{}' text-anchor='end' font-size='13'>{label}</text>",
            LEFT - 8.0,
            y + 14.0
        );
        for (name, colour) in COLOURS {
            if let Some(timing) = timings.iter().find(|timing| timing.name == name) {
                let nanoseconds = timing.median();
                let end = x(nanoseconds);
                let _ = writeln!(
                    body,
                    "<rect x='{LEFT}' y='{y}' width='{:.0}' height='{}' fill='{colour}'/>",
                    end - LEFT,
                    BAR - 1.0
                );
                let _ = writeln!(
                    body,
                    "<text x='{:.0}' y='{}'>{nanoseconds:.0} {name}</text>",
                    end + 4.0,
                    y + 9.0
                );
                y += BAR;
            }
        }
        y += 9.0;
    }
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='810' height='{y}' font-family='sans-serif' font-size='10' fill='#808080'>\n\
         <text x='{LEFT}' y='16' font-size='13'>Nanoseconds a query on the land, logarithmic: shorter is faster</text>\n{body}</svg>\n"
    )
}
