//! Small spreadsheets that stand for vast ones, read with 500 MB to do it in.
#![cfg(target_os = "linux")]

use std::io::{Cursor, Write};
use std::process::Command;

fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A table of two rows, and then `more` rows.
fn xlsx(more: &str, shared_strings: &str) -> Vec<u8> {
    let link = |target: &str, kind: &str| {
        let kind =
            format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(
            r#"<Relationships><Relationship Id="rId1" Type="{kind}" Target="{target}"/></Relationships>"#
        )
    };
    let row = |(row, word)| {
        format!(
            r#"<row r="{row}"><c r="A{row}"><v>{row}</v></c>{}</row>"#,
            cell(&format!("B{row}"), word)
        )
    };
    let rows: String = [(1, "Bats"), (2, "Rats")].into_iter().map(row).collect();
    zipped(&[
        ("_rels/.rels", &link("xl/workbook.xml", "officeDocument")),
        (
            "xl/workbook.xml",
            r#"<workbook><sheets><sheet name="Vermin" sheetId="1" r:id="rId1"/></sheets></workbook>"#,
        ),
        ("xl/_rels/workbook.xml.rels", &link("worksheets/sheet1.xml", "worksheet")),
        ("xl/sharedStrings.xml", &format!("<sst>{shared_strings}</sst>")),
        (
            "xl/worksheets/sheet1.xml",
            &format!("<worksheet><sheetData>{rows}{more}</sheetData></worksheet>"),
        ),
    ])
}

fn cell(at: &str, words: &str) -> String {
    format!(r#"<c r="{at}" t="inlineStr"><is><t>{words}</t></is></c>"#)
}

/// The same table; then a gap of so many rows and columns;
/// and then a cell that is repeated so often down and across.
fn ods(gap: [u32; 2], repeats: [u32; 2], last: &str) -> Vec<u8> {
    let cell = |words: &str, times: u32| match words {
        "" => format!(r#"<table:table-cell table:number-columns-repeated="{times}"/>"#),
        _ => format!(
            r#"<table:table-cell table:number-columns-repeated="{times}" office:value-type="string"><text:p>{words}</text:p></table:table-cell>"#
        ),
    };
    let row = |cells: String, times: u32| {
        format!(
            r#"<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>"#
        )
    };
    let rows = [
        row(cell("1", 1) + &cell("Bats", 1), 1),
        row(cell("2", 1) + &cell("Rats", 1), 1),
        row(cell("", 1), gap[0]),
        row(cell("", gap[1]) + &cell(last, repeats[1]), repeats[0]),
    ];
    let table = format!(r#"<table:table table:name="Vermin">{}</table:table>"#, rows.concat());
    zipped(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        (
            "content.xml",
            &format!(
                "<office:document-content><office:spreadsheet>{table}</office:spreadsheet></office:document-content>"
            ),
        ),
    ])
}

/// What `table list` prints, and its exit code. One that runs out of memory has none.
fn listed(name: &str, bytes: &[u8]) -> (Option<i32>, String) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    let script = format!("ulimit -v 500000; exec \"$0\" table list {name} --json");
    let mut shell = Command::new("sh");
    let run = shell
        .current_dir(&folder)
        .args(["-c", &script, env!("CARGO_BIN_EXE_undercroft")])
        .output()
        .unwrap();
    (run.status.code(), String::from_utf8([run.stdout, run.stderr].concat()).unwrap())
}

#[test]
fn a_table_among_empty_cells_is_read() {
    let wide = ",".repeat(16_000);
    for (name, bytes) in [
        ("styled.xlsx", xlsx(r#"<row r="1048576"><c r="XFD1048576" s="0"/></row>"#, "")),
        ("tall.xlsx", xlsx(&format!(r#"<row r="900000">{}</row>"#, cell("GA900000", "stray")), "")),
        ("padded.ods", ods([1_000_000, 16_000], [1, 1], "")),
        (
            "wide.csv",
            format!("1,Bats{wide}\n2,Rats{wide}\n{}", format!("{wide}\n").repeat(1_000)).into(),
        ),
        ("tall.csv", format!("1,Bats,,\n2,Rats,,\n{}", ",,,\n".repeat(1_048_000)).into()),
    ] {
        let (code, said) = listed(name, &bytes);
        assert!(
            code == Some(0) && said.contains("Bats") && said.contains("Rats"),
            "{name}: {said}"
        );
    }
}

#[test]
fn a_sheet_that_is_past_the_limits_is_refused() {
    let calls: String = (3..2_000)
        .map(|row| format!(r#"<row r="{row}"><c r="A{row}" t="s"><v>0</v></c></row>"#))
        .collect();
    let sparse_row = format!("1{}x\n", ",".repeat(190));
    for (name, bytes, cause) in [
        (
            "corner.xlsx",
            xlsx(&format!(r#"<row r="6000">{}</row>"#, cell("XFD6000", "x")), ""),
            "cell XFD6000",
        ),
        (
            "echo.xlsx",
            xlsx(&calls, &format!("<si><t>{}</t></si>", "x".repeat(1_000_000))),
            "too large",
        ),
        ("strings.xlsx", xlsx("", &"<si/>".repeat(5_000_000)), "too large"),
        ("corner.ods", ods([6_000, 16_000], [1, 1], "x"), "too large"),
        ("repeats.ods", ods([1, 1], [9_000, 100], &"x".repeat(10_000)), "too large"),
        ("commas.csv", ",".repeat(19_000_000).into(), "1,000,000 cells"),
        ("sparse.csv", sparse_row.repeat(90_000).into(), "1,000,000 cells"),
        ("ragged.csv", (sparse_row.clone() + &"1,x\n".repeat(99_000)).into(), "1,000,000 cells"),
        ("lines.txt", "x\n".repeat(9_000_000).into(), "1,000,000 cells"),
    ] {
        let (code, said) = listed(name, &bytes);
        assert!(code == Some(1) && said.contains(cause), "{name}: {code:?} {said}");
    }
}
