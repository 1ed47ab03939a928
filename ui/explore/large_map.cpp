#include "ui/explore/large_map.h"

#include "ui/explore/controls.h"
#include "ui/explore/display.h"
#include "ui/explore/tokens/menus.h"
#include "ui/explore/tokens/words.h"
#include "ui/figures/parts/heatmap_layout.h"
#include "ui/figures/parts/label_room.h"

namespace attnlab::explore {
namespace {

constexpr int mostLabelledTokens = 72;
constexpr double fewestInView = 4;
constexpr double zoomPerNotch = 1.3;

/// The part of a table that is in view: at most `side` rows and columns, around `centre`.
struct Viewport {
    QSize table;
    double side = 0;
    QPointF centre;

    static Viewport of(const Scene& scene, QSize table) {
        const QJsonValue stored = controls::zoom.in(scene);
        const bool fits = QSize(stored[3].toInt(), stored[4].toInt()) == table;
        return (fits ? Viewport{table, stored[0].toDouble(), {stored[1].toDouble(), stored[2].toDouble()}}
                     : Viewport{table, INFINITY})
            .bounded();
    }

    double longest() const { return std::max(table.width(), table.height()); }
    bool isWhole() const { return side >= longest(); }
    QSizeF extent() const { return QSizeF(table).boundedTo({side, side}); }

    Viewport bounded() const {
        Viewport view{table, std::min(std::max(side, fewestInView), longest())};
        const QSizeF half = view.extent() / 2;
        view.centre = {std::clamp(centre.x(), half.width(), table.width() - half.width()),
                       std::clamp(centre.y(), half.height(), table.height() - half.height())};
        return view;
    }

    int cells() const { return static_cast<int>(std::lround(side)); }
    /// The cell around which Span::around gives this view.
    QPoint focus() const {
        const QPointF corner = centre - QPointF(extent().width(), extent().height()) / 2;
        return corner.toPoint() + QPoint(cells() / 2, cells() / 2);
    }

    void store(Scene& scene) const {
        const Viewport view = bounded();
        if (view.isWhole())
            controls::zoom.clear()(scene);
        else
            controls::zoom.set({view.side, view.centre.x(), view.centre.y(), table.width(), table.height()})(
                scene);
    }
};

Hotspot zoomAndPan(const QRectF& cells, const Viewport& view) {
    const auto inCells = [cells](const Viewport& from, QPointF offset) {
        return QPointF(offset.x() / cells.width() * from.extent().width(),
                       offset.y() / cells.height() * from.extent().height());
    };
    Hotspot hotspot{.area = cells};
    // Read from the scene, since notches can come faster than figures.
    hotspot.wheel = [=](Scene& scene, QPointF at, double notches) {
        const Viewport before = Viewport::of(scene, view.table);
        Viewport after = Viewport{view.table, before.side / std::pow(zoomPerNotch, notches)}.bounded();
        after.centre =
            before.centre + inCells(before, at - cells.center()) - inCells(after, at - cells.center());
        after.store(scene);
    };
    if (!view.isWhole())
        hotspot.drag = [=](Scene& scene, QPointF from, QPointF to) {
            Viewport{view.table, view.side, view.centre - inCells(view, to - from)}.store(scene);
        };
    return hotspot;
}

Edit keepPinInView(const Origin& origin, QSize table) {
    return [=](Scene& scene) {
        const std::optional<QPoint> pin = origin.find(scene.pin);
        Viewport view = Viewport::of(scene, table);
        if (!pin || view.isWhole())
            return;
        const auto shift = [&](int index, int focus, int total) {
            const Span span = Span::around(focus, total, view.cells());
            const int beyond = index - std::clamp(index, span.first, span.last());
            // A far jump, as from the overview, lands in the middle.
            return std::abs(beyond) > 1 ? index - (span.first + span.count / 2) : beyond;
        };
        view.centre += QPointF(shift(pin->x(), view.focus().x(), table.width()),
                               shift(pin->y(), view.focus().y(), table.height()));
        view.store(scene);
    };
}

} // namespace

Room roomForMap(const Page& page, const Table& table) {
    const Viewport view = Viewport::of(page.scene(), {table.columns(), table.rows()});
    const auto length = [](double tokens) { return 20 * std::min<double>(tokens, mostLabelledTokens) + 190; };
    const QSizeF shown = view.extent();
    const double cell =
        table.columnLabels.isEmpty() ? 30 : std::min(64.0, (page.stage().width() - 80) / shown.width());
    const QSizeF least(table.columnLabels.isEmpty() ? 0 : length(shown.width()), length(shown.height()));
    const QSizeF labelled =
        areaForLongLabels(table, shown.toSize().boundedTo({mostLabelledTokens, mostLabelledTokens}));
    const double column = std::min(std::max(cell, 19.0) * shown.height(), page.stage().width()) + 160;
    return {.least = least.expandedTo(labelled),
            .columnHeight = std::max(column, std::min(labelled.height(), column + 200))};
}

void drawLargeMap(Page& page, QRectF area, const Table& shown, const ColourScale& scale,
                  const QString& axes) {
    // A large table is copied only if it has to be turned round.
    const std::optional<Table> turned =
        readsRightToLeft(shown.columnLabels) ? std::optional(inReadingOrder(shown)) : std::nullopt;
    const Table& table = turned ? *turned : shown;
    const Viewport view = Viewport::of(page.scene(), {table.columns(), table.rows()});
    const bool overview = !view.isWhole() && !page.isNarrow();
    if (overview)
        takeRight(area, 126);
    const HeatmapOptions options{.scale = scale,
                                 .maxCell = 96,
                                 .stretch = 1.5,
                                 .axes = axes,
                                 .overflow = HeatmapOptions::Overflow::Thin,
                                 .focus = view.focus(),
                                 .mostInView = view.cells(),
                                 .pooled = page.setup().onScreen};
    const HeatmapLayout layout = drawHeatmap(page.part("stage", 2), area, table, options);
    page.hotspots.push_back(zoomAndPan(layout.cells, view));
    page.afterPin = keepPinInView(*table.origin, view.table);
    if (overview)
        drawOverview(page.part("overview"),
                     {layout.bounds.right() + 16, layout.cells.bottom() - 110, 110, 110}, table, layout);
    offerMapMenus(page, table);
    if (!view.isWhole())
        page.button(i18n("Zoom out"), controls::zoom.clear());
    if (!view.isWhole() && table.columnLabels.isEmpty())
        page.addFootnote(i18n("columns %1 to %2", layout.columns.first, layout.columns.last()));
    noteMissingCells(page, table.values);
    if (labelStep(layout.cells.height() / layout.rows.count) > 1 ||
        (!table.columnLabels.isEmpty() && labelStep(layout.cells.width() / layout.columns.count) > 1))
        page.addFootnote(i18n("not every token is labelled"));
    page.setHint(view.isWhole() ? i18n("click a cell; the wheel zooms") : i18n("drag to pan"));
}

} // namespace attnlab::explore
