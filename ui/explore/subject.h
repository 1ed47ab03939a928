#pragma once

#include "ui/explore/tokens/selection.h"
#include "ui/page/drawing.h"

namespace attnlab::explore {

/// The run lacks what a view shows. Throw it before anything is drawn.
struct Unavailable : Error {
    explicit Unavailable(const Error& reason) : Error(reason.message()) {}
};

/// What every view starts from: the scene's run, and the head that its controls choose.
struct Subject {
    TracePtr trace; ///< Imported and hand-made traces have no model, and only some stages.
    Head head;
    Request request;          ///< What the model was asked.
    bool hidesQueries = true; ///< False in a view that keeps a row for every token.

    bool hasAttention() const { return trace->layers(head.kind) > 0; }
    bool has(Stage stage) const { return trace->has(siteOf(head, stage)); }
    Table table(Page& page, Stage stage) const { return page.table(trace, siteOf(head, stage)); }
    /// The pinned key and query, if the pin is on this head.
    std::optional<QPoint> pinned(const Page& page) const;
    /// The pinned key and query, or else the most telling.
    QPoint selected(const Page& page) const;
    /// The same, for a view that has read all the head's weights already.
    QPoint selected(const Page& page, const Matrix& weights) const;
    /// The kindTitle() of the head's kind.
    QString title() const;
    Pin pinAt(QPoint cell) const { return {0, {siteOf(head, Stage::Weights), cell.y(), cell.x()}}; }
};

struct SubjectOptions {
    bool needsAttention = true;
    std::optional<Kind> unusable; ///< Encoder or Cross, each of which then makes way for the other.
    bool startsAtLastLayer = false;
    bool followsStage = false; ///< The view shows the stage that the scene names.
    int generate = 0;          ///< How many tokens a decoder-only model writes until the user says.
};

/// Also sets the title, the navigator, the What if menu and the model's own controls.
/// Throws Error if the head doesn't exist.
Subject openSubject(Page& page, const SubjectOptions& options = {});

/// The kind of attention to show first. Encoder if there is none.
Kind usualKind(const Trace& trace);
/// "Decoder self-attention", or "Attention" where the kind is only assumed.
QString kindTitle(const Trace& trace, Kind kind);
Edit chooseHead(Head head);
/// For a view of one query at a time: that of the pin, or else of the slider that this adds.
int chosenQuery(Page& page, const Subject& subject, int initial);
Edit chooseQuery(int query);
/// The key and query of the largest weight, leaving out special tokens and the diagonal where it can.
QPoint mostTellingCell(const Trace& trace, Kind kind, const Matrix& weights, const Selection& among = {});
/// Says so in the footer if the head shares its keys and values.
void noteSharedKeys(Page& page, const Subject& subject);
/// Where the table shows a key and query of the trace; its first cell if it doesn't.
QPoint placeIn(const Table& table, QPoint cell);
/// The column of a row's largest number, leaving out missing ones.
int strongestIn(const Matrix& values, int row);

} // namespace attnlab::explore
