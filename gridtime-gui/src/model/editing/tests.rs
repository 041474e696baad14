use gridtime::gridtime_nostd::{End, Pos, Size};
use gridtime::{CellType, Document, Place, Value};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::*;

fn document(text: &str) -> Document {
    gridtime::parse_text(text).unwrap().document
}

fn text_of(editor: &Editor) -> String {
    copy(editor.raster(), Area::whole(editor.size())).unwrap()
}

#[derive(Clone, Debug)]
enum Action {
    Edit(Edit),
    Stroke(Brush, Pos, Pos),
    Undo,
}

fn actions() -> impl Strategy<Value = Action> {
    let value = select(vec![Value::from(3), 300.into(), (-1).into(), 0.5.into(), u64::MAX.into()]);
    let paint = prop_oneof![
        value.clone().prop_map(Paint::Set),
        value.clone().prop_map(Paint::Raise),
        value.clone().prop_map(Paint::Lower),
        Just(Paint::Wall),
        Just(Paint::EraseWall),
    ];
    let pos = (0..24_usize, 0..24_usize).prop_map(|(row, col)| Pos::new(row, col));
    (0..9, paint, pos.clone(), pos, value).prop_map(|(kind, paint, a, b, value)| match kind {
        0 => Action::Edit(Edit::Fill(Area::between(a, b), paint)),
        1 => Action::Edit(Edit::FillPatch(a, paint)),
        2 => Action::Edit(Edit::Paste(a, document("1,NA\n-7,2.5").raster)),
        3 => Action::Edit(Edit::Resize(Size::new(a.row + 1, a.col + 1), value)),
        4 => Action::Edit(Edit::SetEnds(End::Goal, vec![Place::Cell(a), Place::Edge])),
        5 => Action::Edit(Edit::WallValue(value)),
        6 => Action::Undo,
        _ => Action::Stroke(Brush { paint, width: 1 + a.row % 5 }, a, b),
    })
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_edits_undone_give_the_original_and_redone_give_the_result(actions in prop::collection::vec(actions(), 0..12)) {
        let original = Document::new(gridtime::generate(gridtime::GridKind::Maze, Size::new(20, 20), 1).unwrap());
        let mut editor = Editor::new(original.clone());
        for action in actions {
            let before = Document::clone(editor.document());
            let result = match action {
                Action::Edit(edit) => editor.apply(edit),
                Action::Stroke(brush, from, to) => editor.stroke(brush, from.into(), to.into()),
                Action::Undo => editor.undo(),
            };
            editor.finish_step();
            prop_assert!(result.is_ok() || **editor.document() == before);
        }
        let result = Document::clone(editor.document());
        let mut steps = 0;
        while editor.can_undo() {
            editor.undo().unwrap();
            steps += 1;
        }
        prop_assert_eq!(&**editor.document(), &original);
        prop_assert!(!editor.is_unsaved());
        (0..steps).for_each(|_| editor.redo().unwrap());
        prop_assert_eq!(&**editor.document(), &result);
    }
}

#[test]
fn a_stroke_raises_each_cell_once_and_is_one_step() {
    let mut editor = Editor::new(document("5,5,5"));
    let brush = Brush { paint: Paint::Raise(1.into()), width: 1 };
    let spot = |col| SignedPos { row: 0, col };
    editor.stroke(brush, spot(0), spot(2)).unwrap();
    editor.stroke(brush, spot(2), spot(1)).unwrap();
    assert_eq!(text_of(&editor), "6\t6\t6\n");
    editor.undo().unwrap();
    assert_eq!((text_of(&editor).as_str(), editor.can_undo()), ("5\t5\t5\n", false));
}

#[test]
fn the_oldest_steps_go_when_the_history_is_full() {
    let mut editor = Editor::new(document("0,0"));
    editor.history = history::History::with_cap(1000);
    for value in 1..=100_u8 {
        editor.apply(Edit::Fill(Area::cell(Pos::new(0, 0)), Paint::Set(value.into()))).unwrap();
    }
    while editor.can_undo() {
        editor.undo().unwrap();
    }
    assert!((80.0..99.0).contains(&editor.raster().get(Pos::new(0, 0)).unwrap().to_f64()));
}

#[test]
fn a_typed_value_widens_the_type_or_is_refused_and_is_never_rounded() {
    let mut editor = Editor::new(document("1,2"));
    let mut sheet = Sheet::default();
    let mut enter = |col, text: &str| {
        sheet.select(Pos::new(0, col), Pos::new(0, col));
        sheet.press(SheetKey::Text(text.into()), &mut editor).unwrap();
        sheet.confirm(&mut editor).map(|()| editor.raster().cell_type())
    };
    assert_eq!(enter(0, "256").unwrap(), CellType::U16);
    assert_eq!(enter(0, "-1").unwrap(), CellType::I16);
    assert_eq!(enter(0, "9007199254740993").unwrap(), CellType::I64);
    assert!(enter(1, "0.5").unwrap_err().to_string().contains("never rounded"));
    assert_eq!(text_of(&editor), "9007199254740993\t2\n");
}

#[test]
fn a_stroke_that_was_too_long_goes_on_where_it_stopped() {
    let mut editor = Editor::new(document("5,5,5,5"));
    let brush = Brush { paint: Paint::Raise(1.into()), width: 1 };
    let (from, to) = (SignedPos { row: 0, col: 0 }, SignedPos { row: 0, col: 3 });
    editor.budget = EditBudget::at_most(2);
    assert!(editor.stroke(brush, from, to).unwrap_err().is::<OverBudget>());
    editor.budget = EditBudget::default();
    editor.stroke(brush, from, to).unwrap();
    assert_eq!(text_of(&editor), "6\t6\t6\t6\n");
}

#[test]
fn floats_that_are_whole_numbers_stay_floats_when_they_are_widened() {
    let raster = gridtime::Raster::filled(Size::new(1, 2), CellType::F32, 1.into()).unwrap();
    let wider = super::number::wider_type(&raster, 16_777_217.into());
    assert_eq!(wider.ok(), Some(CellType::F64));
}
