//! Draws the planned pages into a PDF.

use kagiru_model::Control;

use super::{Book, BookError, Bound, Subject, figure::Part, flow::Leaf, plan::Plan, sheet::Placed};
use crate::{
    RenderError,
    pdf::{Document, Metadata, Target},
};

pub fn print(book: &Book<'_>, plan: Plan<'_>, control: Control<'_>) -> Result<Bound, BookError> {
    let Plan { frame, leaves, bookmarks } = plan;
    let failed = |error: RenderError| Subject::Key("layout").refused(error);
    let mut places = vec![[Target { page: 0, y: 0.0 }; 2]; book.entries().count()];
    for (page, leaf) in leaves.iter().enumerate() {
        for Placed { figure, slot, .. } in &leaf.figures {
            places[figure.index][figure.part as usize] = Target { page, y: slot.y - frame.em };
        }
    }
    let [title, author, subject] =
        [Some(book.title), book.author, book.subtitle].map(|text| text.map(str::to_owned));
    let mut document = Document::new(Metadata { title, author, subject });
    for (index, Leaf { mut page, has_folio, head, figures }) in leaves.into_iter().enumerate() {
        control.poll()?;
        if let Some(head) = head {
            frame.write_head(&mut page, index, &head, book.title);
        }
        for Placed { figure, block, slot } in &figures {
            let other = if figure.part == Part::Puzzle { Part::Solution } else { Part::Puzzle };
            block.draw(figure, *slot, places[figure.index][other as usize], &frame, &mut page);
        }
        if has_folio {
            frame.write_folio(&mut page, index);
        }
        document.add(&page).map_err(failed)?;
    }
    bookmarks.into_iter().for_each(|bookmark| document.bookmark(bookmark));
    let page_count = document.page_count();
    let pages = places.iter().map(|both| both.map(|place| place.page + 1)).collect();
    Ok(Bound { pdf: document.finish().map_err(failed)?, page_count, pages })
}
