#include "ui/explore/arrange.h"
#include "ui/explore/display.h"
#include "ui/explore/navigator.h"
#include "ui/explore/panels/panel_grid.h"
#include "ui/explore/tokens/controls.h"
#include "ui/explore/tokens/menus.h"
#include "ui/explore/tokens/merged_cell.h"
#include "ui/explore/views.h"
#include "ui/explore/wording.h"
#include "ui/figures/parts/heatmap_layout.h"
#include "ui/scene/head_lists.h"

namespace attnlab::explore {
namespace {

constexpr int mostPanels = 64;

/// a to z, then aa, ab…
QString letterOfPanel(int index) {
    return (index < 26 ? QString() : letterOfPanel(index / 26 - 1)) + QChar('a' + index % 26);
}

/// Adds the clicked heads after the others, or takes them out if all are in. The last head stays.
Edit togglePanels(std::vector<Head> heads, const std::vector<Head>& clicked) {
    const auto isIn = [](const std::vector<Head>& list) {
        return [&list](Head head) { return std::ranges::count(list, head) > 0; };
    };
    if (std::ranges::all_of(clicked, isIn(heads)))
        std::erase_if(heads, isIn(clicked));
    else
        for (const Head head : clicked)
            if (!isIn(heads)(head) && heads.size() < mostPanels)
                heads.push_back(head);
    if (heads.empty())
        return [](Scene&) {};
    return controls::panels.set(headsText(heads, heads.front().kind));
}

std::vector<Head> chosenPanels(Page& page, const Subject& subject) {
    const Trace& trace = *subject.trace;
    const Kind kind = subject.head.kind;
    const QString text =
        page.control(controls::panels, headsText(panelHeads({}, subject.head, trace.heads(kind)), kind));
    try {
        const std::vector<Head> heads = panelHeads(text, subject.head, trace.heads(kind));
        if (heads.size() > mostPanels)
            throw Error("There are %1 heads in the list, and a figure holds %2 panels.", heads.size(),
                        mostPanels);
        for (const Head head : heads) {
            if (head.kind != kind)
                throw Error("The panels share their tokens, so all are of the chosen kind of attention.");
            if (std::ranges::count(heads, head) > 1)
                throw Error("The list has layer %1, head %2 twice.", head.layer, head.head);
            trace.require(siteOf(head, Stage::Weights));
        }
        return heads;
    } catch (const Error& error) {
        throw Unavailable(error);
    }
}

QString headingOfPanel(int index, Head head, double width) {
    const QString letter = '(' + letterOfPanel(index) + ") ";
    for (const QString& name :
         {i18n("layer %1, head %2", head.layer, head.head), i18n("L%1 H%2", head.layer, head.head)})
        if (textWidth(letter + name, {textSize::smallest, {}, true}) <= width)
            return letter + name;
    return letter + headsText({head}, head.kind);
}

/// The same row and column are ringed in each.
void drawPanels(Page& page, QRectF area, const QList<Table>& tables, PanelGrid grid, const ColourScale& scale,
                std::optional<Pin> pin) {
    HeatmapOptions options{.scale = scale, .colourBar = false, .pooled = page.setup().onScreen};
    std::optional<int> focus;
    if (pin && page.setup().onScreen)
        focus = placeIn(tables.first(), {pin->cell.column, pin->cell.row}).y();
    const HeatmapLayout first = grid.layOut(area, tables.first(), focus);
    const double underCells = isPartial(first, tables.first()) ? footerLine : 0;
    const QPointF extent = grid.offsetOf(grid.rows() * grid.columns - 1, first);

    std::vector<Head> heads;
    for (const Table& table : tables)
        heads.push_back(headOf(table.origin->site));
    for (int index = 0; index < grid.count; ++index) {
        HeatmapLayout layout = first.translated(grid.offsetOf(index, first));
        options.rowLabels = index % grid.columns == 0;
        options.columnLabels = index < grid.columns;
        if (!options.columnLabels)
            layout.bounds.setTop(layout.cells.top());
        if (pin)
            page.pin = Pin{0, {tables[index].origin->site, pin->cell.row, pin->cell.column}};
        const Part part = page.part("panel", heads[index].layer).sub(",", heads[index].head);
        drawHeatmap(part, layout, inReadingOrder(tables[index]), options);
        const double room = layout.cells.width() + panelGap - 6;
        const QString heading = headingOfPanel(index, heads[index], room);
        const QRectF name =
            drawLabel(part.sub("heading"), heading, bottomOf(layout.cells, underCells + panelHeading / 2 - 2),
                      fitted({heading}, {18, {}, true}, room), Qt::AlignHCenter, room);
        if (grid.count > 1 && page.setup().onScreen)
            part.add(
                Hotspot{grown(name, 3), i18n("Take this panel out"), togglePanels(heads, {heads[index]})});
    }
    page.pin = page.scene().pin;
    const QPointF under(first.cells.center().x() + extent.x() / 2,
                        first.cells.bottom() + extent.y() + underCells + panelHeading + panelsBar / 2 - 3);
    drawColourBar(page.part("bar"), rectAround(under, 220, 10), scale);
    if (labelStep(first.cells.height() / first.rows.count) > 1 ||
        labelStep(first.cells.width() / first.columns.count) > 1)
        page.addFootnote(i18n("not every token is labelled"));
}

/// One under the other. Each row is labelled with its head and its query.
Table stackedPanels(const QList<Table>& tables) {
    const Table& first = tables.first();
    Table stack{Matrix(tables.size() * first.rows(), first.columns()), {}, first.columnLabels};
    for (const Table& table : tables) {
        const Head head = headOf(table.origin->site);
        stack.values.middleRows(stack.rowLabels.size(), first.rows()) = table.values;
        for (const QString& query : table.rowLabels)
            stack.rowLabels << headsText({head}, head.kind) + ' ' + query;
    }
    return stack;
}

} // namespace

void panelsView(Page& page) {
    const Subject subject = openSubject(page);
    page.setTitle(subject.title());
    const std::vector<Head> heads = chosenPanels(page, subject);
    page.setHead(heads.front());
    if (page.setup().onScreen)
        page.setNavigator(navigatorFor(
            page, subject,
            {.chosen = std::set(heads.begin(), heads.end()),
             .toggle = [&](const std::vector<Head>& clicked) { return togglePanels(heads, clicked); }}));

    QList<Table> tables;
    QStringList shares;
    Matrix extremes(heads.size(), 2);
    std::optional<Pin> pin;
    std::optional<Derivation> merged;
    for (const Head head : heads) {
        const Table all = page.table(subject.trace, siteOf(head, Stage::Weights));
        const Table shown = displayed(page, *subject.trace, all);
        if (const double share = hiddenShare(all, shown); hidesKeys(all, shown) && !std::isnan(share))
            shares << '(' + letterOfPanel(static_cast<int>(tables.size())) + ")\u00A0" + formatPercent(share);
        if (pinIn(page, {&shown})) {
            pin = page.scene().pin;
            merged = deriveMergedCell(page, all, shown);
        }
        extremes.row(tables.size()) = extremesOf(shown.values);
        noteMissingCells(page, shown.values);
        tables << shown;
    }
    const auto count = static_cast<int>(heads.size());
    const int usual = usualColumns(page, tables.first(), count);
    const PanelGrid grid{count, page.control(controls::panelColumns, {.high = count, .initial = usual})};
    const ColourScale scale = weightScale(page, extremes);
    Room room = roomForPanels(page, tables.first(), grid);
    room.inspected = pin;
    room.derived = merged;
    if (!shares.isEmpty())
        room.note = i18n("The hidden tokens’ share of the weight: %1.", shares.join(", "));
    // A page of a paper is only as high as its panels.
    page.omitCaption();
    if (isOnPaper(page))
        page.resizeStage({page.stage().width(), 1});
    drawPanels(page, arrange(page, subject, room), tables, grid, scale, pin);
    offerMapMenus(page, tables.first());
    page.addFootnote(queryKeyAxes());
    page.setHint(i18n("click thumbnails to add or remove heads"));
    page.setNumbers(stackedPanels(tables));
}

} // namespace attnlab::explore
