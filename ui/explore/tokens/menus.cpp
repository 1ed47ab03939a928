#include "ui/explore/tokens/menus.h"

#include "ui/explore/tokens/controls.h"
#include "ui/figures/parts/text.h"

namespace attnlab::explore {
namespace {

/// A longer list is no way to find a token. It is then of those around the pin.
constexpr int mostListedTokens = 40;

Edit setHidden(Kind stack, const QList<int>& tokens, bool hidden) {
    return [=](Scene& scene) {
        QList<int> all = Hiding::in(scene, stack).hidden;
        all.removeIf([&](int index) { return tokens.contains(index); });
        if (hidden)
            all += tokens;
        std::ranges::sort(all);
        QJsonArray stored;
        for (const int index : all)
            stored << index;
        const auto control = controls::hiddenTokens.at(static_cast<int>(stack));
        (stored.isEmpty() ? control.clear() : control.set(stored))(scene);
    };
}

Edit setSpan(Kind stack, int first, int last) {
    return controls::tokenSpan.at(static_cast<int>(stack))
        .set(last == Hiding{}.last ? QJsonArray{first} : QJsonArray{first, last});
}

/// The last token that is shown can't be hidden.
QList<MenuItem> menuOfTokens(const Scene& scene, Kind stack, const QList<int>& tokens, const QString& label,
                             int shown) {
    if (shown < 2)
        return {};
    const Hiding now = Hiding::in(scene, stack);
    const QString name = inQuotes(label);
    return {{i18n("Hide %1", name), setHidden(stack, tokens, true)},
            {i18n("Start at %1", name), setSpan(stack, tokens.first(), now.last)},
            {i18n("End at %1", name), setSpan(stack, now.first, tokens.last())}};
}

/// With no numbers, which a menu would keep alive for nothing.
Table labelsAndOrigin(const Table& table) {
    return {.rowLabels = table.rowLabels, .columnLabels = table.columnLabels, .origin = table.origin};
}

} // namespace

QList<MenuItem> rowMenu(const Scene& scene, const Table& table, int row) {
    return menuOfTokens(scene, stackOfRows(table.origin->site), table.origin->tokensOfRow(row),
                        table.rowLabels[row], static_cast<int>(table.rowLabels.size()));
}

QList<MenuItem> columnMenu(const Scene& scene, const Table& table, int column) {
    if (!hasKeyColumns(table.origin->site.stage))
        return {};
    return menuOfTokens(scene, stackOfKeys(table.origin->site.kind), table.origin->tokensOfColumn(column),
                        table.columnLabels[column], static_cast<int>(table.columnLabels.size()));
}

void offerTokenMenu(Page& page, const QRectF& area, const Table& table, bool isColumn, int place) {
    if (page.setup().onScreen)
        page.menus.push_back(
            {area, [scene = page.scene(), labels = labelsAndOrigin(table), isColumn, place](QPointF) {
                 return (isColumn ? columnMenu : rowMenu)(scene, labels, place);
             }});
}

void offerMapMenus(Page& page, const Table& table) {
    for (const CellGrid& grid : page.grids) {
        const Site site = grid.origin.site;
        if (grid.origin.source != 0 || grid.area.isEmpty() || site.kind != table.origin->site.kind ||
            !(site == table.origin->site || isQueryByKey(site.stage)))
            continue;
        const auto items = [scene = page.scene(), labels = labelsAndOrigin(table), grid](QPointF at) {
            Pin pin = grid.pinAt(at);
            pin.cell.site = labels.origin->site;
            const QPoint place = labels.origin->find(pin).value_or(QPoint());
            QList<MenuItem> ofRow, ofColumn;
            if (at.y() >= grid.area.top())
                ofRow = rowMenu(scene, labels, place.y());
            if (at.x() >= grid.area.left())
                ofColumn = columnMenu(scene, labels, place.x());
            const bool sameToken = pin.cell.site.kind != Kind::Cross && pin.cell.row == pin.cell.column;
            return ofRow.isEmpty() || ofColumn.isEmpty() ? ofRow + ofColumn
                   : sameToken                           ? ofColumn
                                                         : ofColumn + QList<MenuItem>(1) + ofRow;
        };
        page.menus.push_back({grid.labelled, items});
    }
}

QList<MenuItem> hidingMenu(const Scene& scene, Kind stack, const std::vector<Token>& tokens,
                           const QString& title) {
    const Hiding now = Hiding::in(scene, stack);
    const bool lastOne = now.shown(tokens).size() == 1;
    const int focus = !scene.pin                                        ? 0
                      : stackOfKeys(scene.pin->cell.site.kind) == stack ? scene.pin->cell.column
                                                                        : scene.pin->cell.row;
    QList<MenuItem> items;
    for (const int index : Span::around(focus, static_cast<int>(tokens.size()), mostListedTokens).indices())
        if (const bool hidden = now.hidden.contains(index); hidden || !lastOne)
            items << MenuItem{asText(index) + "  " + labelOf(tokens[index]).left(40),
                              setHidden(stack, {index}, !hidden), hidden, title};
    if (now != Hiding{now.special})
        items << MenuItem{i18n("Show the hidden and cropped tokens again"), [](Scene& edited) {
                              for (const Kind each : {Kind::Encoder, Kind::Decoder})
                                  for (const auto* control : {&controls::hiddenTokens, &controls::tokenSpan})
                                      control->at(static_cast<int>(each)).clear()(edited);
                          }};
    return items;
}

} // namespace attnlab::explore
