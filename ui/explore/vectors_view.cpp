#include "ui/explore/arrange.h"
#include "ui/explore/controls.h"
#include "ui/explore/display.h"
#include "ui/explore/tokens/menus.h"
#include "ui/explore/views.h"
#include "ui/explore/wording.h"
#include "ui/figures/labels.h"
#include "ui/inspector/trail.h"

namespace attnlab::explore {
namespace {

/// Headings and the query above the keys, then the output and the colour bars under them.
constexpr double aroundKeys = 36 + 40 + 44 + 26;

struct VectorColumns {
    QRectF names, keys, terms, scores, weights, values;

    VectorColumns(QRectF area, bool narrow, double longestName) {
        names = takeLeft(area, narrow ? 76 : std::clamp(longestName + 10, 130.0, 320.0));
        const QList<QRectF> parts = narrow ? splitColumns(area, {1, 1, 0.52, 0.58, 1}, 6)
                                           : splitColumns(area, {1, 1, 0.3, 0.52, 1}, 18);
        keys = parts[0];
        terms = parts[1];
        scores = parts[2];
        weights = parts[3];
        values = parts[4];
    }
};

/// Cut to the column, less `taken`, at the smallest size that a name shrinks to.
QStringList namesIn(const VectorColumns& columns, const QStringList& labels, double taken = 0) {
    return shortened(labels, {textSize::smallest, {}, true}, columns.names.width() - 10 - taken);
}

QRectF slotIn(const QRectF& column, double y, double height) {
    return rectAround({column.center().x(), y}, column.width(), height);
}

/// One query's row of every stage of a head.
class QueryAgainstKeys {
public:
    QueryAgainstKeys(Page& page, const Subject& subject, int query)
        : page_(page), query_(query), q_(subject.table(page, Stage::Query)),
          k_(subject.table(page, Stage::Key)), v_(subject.table(page, Stage::Value)),
          output_(subject.table(page, Stage::HeadOutput)), scores_(subject.table(page, Stage::Scores)),
          weights_(subject.table(page, Stage::Weights)), terms_{k_.values.array().rowwise() *
                                                                q_.values.row(query).array()},
          termScale_(ColourScale::signedFor(terms_.values)), valueScale_(ColourScale::signedFor(v_.values)) {
        Matrix both(k_.rows() + 1, k_.columns());
        both << q_.values.row(query), k_.values;
        keyScale_ = ColourScale::signedFor(both);
    }

    const Table& terms() const { return terms_; }
    std::optional<Pin> inspected() const { return pinIn(page_, {&q_, &k_, &v_, &output_, &scores_}); }

    void drawAbove(const VectorColumns& columns, double top) const {
        const Theme& theme = page_.theme();
        const int size = page_.isNarrow() ? textSize::smallest : textSize::label;
        const auto heading = [&](const QRectF& column, const QString& text, double y) {
            drawMathLabel(page_, text, {column.center().x(), y}, {size});
        };
        const double y = top + 16;
        drawName("query", columns, "q(" + namesIn(columns, q_.rowLabels, 24).at(query_) + ')', y, theme.query,
                 true);
        drawStrip(page_.part("query"), slotIn(columns.keys, y, 28), q_, query_, {theme.query, keyScale_, 0});
        heading(columns.keys, R"($\k{k}$)", y + 40);
        heading(columns.terms, R"($\q{q}×\k{k}$)", y + 40);
        heading(columns.scores, i18n("score"), y + 40);
        heading(columns.weights, i18n("weight"), y + 40);
        heading(columns.values, R"($\v{v}$)", y + 40);
    }

    void drawKey(const VectorColumns& columns, int key, const QString& name, double y, double height,
                 bool chosen) const {
        const Theme& theme = page_.theme();
        const Part row = page_.part("key", key);
        const Part part = row.faded(scores_.isMasked(query_, key) ? 0.35 : 1);
        const TextStyle number{page_.isNarrow() ? textSize::smallest : 18, {}, chosen};
        const float weight = weights_.values(query_, key);
        drawName("key name" + asText(key), columns, name, y, theme.key, chosen);
        drawStrip(part.sub("k"), slotIn(columns.keys, y, height), k_, key, {theme.key, keyScale_, 0});
        drawStrip(part.sub("terms"), slotIn(columns.terms, y, height), terms_, key, {{}, termScale_, 0});
        drawLabel(row.sub("score"), formatNumber(scores_.values(query_, key), page_.isNarrow() ? 1 : -1),
                  {columns.scores.right() - 4, y}, number, Qt::AlignRight);
        QRectF bar = slotIn(columns.weights, y, page_.isNarrow() ? height : 0.7 * height);
        drawLabel(row.sub("weight"), formatNumber(weight, 2),
                  takeLeft(bar, page_.isNarrow() ? 42 : 50).center(), {number.size, theme.weight, chosen});
        bar.setWidth(std::max(1.0, bar.width() * std::min(weight, 1.0F)));
        drawBox(part.sub("bar"), bar, {.fill = theme.weight}, 2);
        drawStrip(part.sub("v"), slotIn(columns.values, y, height), v_, key, {theme.value, valueScale_, 0});
        for (const QRectF& column : {columns.names, columns.weights})
            row.add(Hotspot{.area = slotIn(column, y, height),
                            .click = pinCell(weights_.origin->pin(query_, key))});
        row.add(Hotspot{.area = slotIn(columns.terms | columns.scores, y, height),
                        .click = pinCell(scores_.origin->pin(query_, key))});
    }

    void drawBelow(const VectorColumns& columns, double top) const {
        const double y = top + 24;
        drawMathLabel(page_.part("sum"), i18n("head output") + R"( $\sum\w{a}\,\v{v}$)",
                      {columns.values.left() - 10, y}, {18}, Qt::AlignRight);
        drawStrip(page_.part("head output"), slotIn(columns.values, y, 28), output_, query_,
                  {page_.theme().weight, valueScale_, 0});
        const double length = page_.isNarrow() ? 16 : 110;
        const double inward = page_.isNarrow() ? 24 : 0;
        drawColourBar(page_.part("key bar"),
                      rectAround({columns.keys.center().x() - 2 * inward, y + 32}, length, 9), keyScale_);
        drawColourBar(page_.part("term bar"), rectAround({columns.terms.center().x(), y + 32}, length, 9),
                      termScale_);
        drawColourBar(page_.part("value bar"),
                      rectAround({columns.values.center().x() - inward / 2, y + 32}, length, 9), valueScale_);
    }

private:
    void drawName(const QString& key, const VectorColumns& columns, const QString& name, double y,
                  const QColor& colour, bool bold) const {
        const double room = columns.names.width() - 10;
        drawLabel(page_.part(key), name, {columns.names.right() - 10, y},
                  fitted({name}, {textSize::label, colour, bold}, room), Qt::AlignRight, room);
    }

    Page& page_;
    int query_;
    Table q_, k_, v_, output_, scores_, weights_, terms_;
    ColourScale keyScale_, termScale_, valueScale_;
};

/// While the pin is on a vector, the query and key are those that were chosen before.
QPoint chosenQueryAndKey(Page& page, const Subject& subject, const Table& weights) {
    QPoint cell = placeIn(weights, subject.selected(page));
    const bool pinned = subject.pinned(page).has_value();
    if (!pinned)
        cell = {page.index(controls::key, weights.columns(), cell.x()),
                page.index(controls::query, weights.rows(), cell.y())};
    page.afterPin = [cell](Scene& scene) {
        controls::key.set(cell.x())(scene);
        controls::query.set(cell.y())(scene);
    };
    page.addControl({.name = "query",
                     .label = i18n("Query"),
                     .value = cell.y(),
                     .high = weights.rows() - 1.0,
                     .readout = weights.rowLabels[cell.y()],
                     .store = [origin = *weights.origin, cell, pinned](Scene& scene, double row) {
                         controls::query.set(qRound(row))(scene);
                         pinCell(pinned ? std::optional(origin.pin(qRound(row), cell.x()))
                                        : std::nullopt)(scene);
                     }});
    return cell;
}

} // namespace

void vectorsView(Page& page) {
    const Subject subject = openSubject(page);
    if (!subject.has(Stage::Query))
        throw Unavailable(Error("These numbers came without their queries, keys and values. The other views "
                                "show their weights."));
    const Table all = subject.table(page, Stage::Weights);
    const Table weights = displayed(page, *subject.trace, all, DisplayOptions{.merges = false});
    const QPoint cell = chosenQueryAndKey(page, subject, weights);

    const QueryAgainstKeys head(page, subject, weights.origin->pin(cell.y(), 0).cell.row);
    const std::optional<Pin> inspected = head.inspected();
    const double height = 26.0 * std::min(weights.columns(), 48) + aroundKeys + 2;
    QRectF area = arrange(page, subject,
                          {.least = {0, height},
                           .columnHeight = height,
                           .inspected = inspected,
                           .captioned = false,
                           .note = hiddenShareNote(all, weights, cell.y())});
    if (!inspected || inspected->cell.site.stage == Stage::Weights)
        steerByArrowKeys(page, weights, cell);

    const VectorColumns columns(
        area, page.isNarrow(),
        widest(weights.columnLabels + QStringList{"q(" + weights.rowLabels[cell.y()] + ')'},
               {textSize::label, {}, true}));
    const QStringList names = namesIn(columns, weights.columnLabels);
    const Slots rows =
        Slots::fit(area.top() + 76, area.bottom() - (aroundKeys - 76), weights.columns(), 24, 48, cell.x());
    head.drawAbove(columns, rows.start - 76);
    for (const int row : rows.indices()) {
        offerTokenMenu(page, slotIn(area, rows.centre(row), rows.pitch), weights, true, row);
        head.drawKey(columns, weights.origin->pin(0, row).cell.column, names[row], rows.centre(row),
                     std::min(rows.pitch - 5, 32.0), row == cell.x());
    }
    head.drawBelow(columns, rows.end());
    if (rows.partial())
        drawLabel(page.part("window"),
                  "⋯ " + i18n("keys %1 to %2 of %3", rows.span.first, rows.span.last(), rows.total),
                  {columns.names.left(), rows.end() + 22}, {textSize::smallest, page.theme().muted},
                  Qt::AlignLeft);
    page.addFootnote(i18n("each strip has %1 numbers", head.terms().columns()));
    noteSharedKeys(page, subject);
    page.setHint(i18n("click a number to see where it comes from"));
    const QList<int>& keys = weights.origin->columns;
    page.setNumbers({keys.isEmpty() ? head.terms().values : Matrix(head.terms().values(keys, Eigen::all)),
                     weights.columnLabels});
}

} // namespace attnlab::explore
