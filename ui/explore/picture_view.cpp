#include "ui/explore/picture_view.h"

#include "core/trace/analysis.h"
#include "ui/explore/arrange.h"
#include "ui/explore/controls.h"
#include "ui/explore/derivations.h"
#include "ui/explore/patch_map.h"
#include "ui/explore/verdict.h"
#include "ui/explore/views.h"
#include "ui/explore/wording.h"
#include "ui/inspector/trail.h"
#include "ui/library/library.h"
#include "ui/library/pictures.h"
#include "ui/scene/picture_file.h"

namespace attnlab::explore {
namespace {

/// The weights that are laid over the picture.
struct Overlay {
    Matrix weights;
    std::function<Derivation(QPoint cell)> derive; ///< Empty for a head's own.
};

Overlay chosenOverlay(Page& page, const Subject& subject) {
    const TracePtr trace = subject.trace;
    const Head head = subject.head;
    const Chosen chosen = page.control(controls::overlay);
    if (chosen == "head")
        return {trace->matrix(siteOf(head, Stage::Weights))};
    if (chosen == "mean") {
        std::vector<Head> heads = headsOf(*trace, head.kind);
        std::erase_if(heads, [&](Head other) { return other.layer != head.layer; });
        page.setTitle(i18n("%1 · mean of layer %2", subject.title(), head.layer));
        return {remembered(keyOf(trace, heads), [&] { return meanWeights(*trace, heads, page.stop()); }),
                [=](QPoint cell) { return deriveMean(*trace, heads, cell); }};
    }
    if (head.kind == Kind::Cross || trace->queries(head.kind).size() != trace->keys(head.kind).size())
        throw Unavailable(
            Error("Rollout needs self-attention, where the queries and the keys are the same tokens."));
    page.setTitle(i18n("%1 · rollout to layer %2", subject.title(), head.layer));
    page.addFootnote(i18n("mean heads, half residual"));
    const auto upTo = [trace, head, stop = page.stop()](int layer) {
        return remembered(keyOf(trace, head.kind, layer),
                          [&] { return rollout(*trace, head.kind, layer, stop); });
    };
    return {upTo(head.layer), [=](QPoint cell) {
                return deriveRollout(*trace, head.kind, head.layer,
                                     head.layer > 0 ? upTo(head.layer - 1) : Matrix(), cell);
            }};
}

/// The picture that the weights belong to, and its patches.
PatchMap patchMapOf(Page& page, const Subject& subject) {
    const std::optional<Picture>& picture =
        subject.trace->model() ? subject.request.picture : page.scene().picture;
    const ModelPtr model = subject.trace->model();
    if (!picture && model)
        throw Unavailable(Error("%1 reads text. Choose a model that reads pictures, such as %2.",
                                model->info().name, tinyPictureModel));
    if (!picture)
        throw Unavailable(Error("There is no picture to lay these numbers over. Open, drop or paste one."));
    if (const std::optional<PictureInput> input = model ? model->info().picture : std::nullopt) {
        page.addFootnote(i18n("as the model sees it: %1 × %2 patches", input->rows(), input->columns()));
        return {imageOf(*picture).copy(0, 0, input->columns() * input->patch, input->rows() * input->patch),
                {1, input->rows(), input->columns()}};
    }
    const QImage image = imageOf(reducedForShowing(*picture));
    const auto tokens = static_cast<int>(subject.trace->keys(subject.head.kind).size());
    const int guessed = PatchGrid::guess(tokens, image.size()).columns;
    const PatchGrid grid = PatchGrid::across(
        tokens, page.control(controls::patchesAcross,
                             {.high = std::clamp(4 * guessed, 1, tokens), .initial = guessed}));
    page.addNotice(
        {i18n("The keys from %1 on are taken to be %2 × %3 patches that cover the whole picture, row by row.",
              grid.leading, grid.rows, grid.columns)});
    return {image, grid};
}

/// Returns where the picture goes in a column, between the heading and the footer.
QRectF placeOfPicture(const QRectF& column, QSize picture) {
    const QRectF room = column.adjusted(0, patchMapHeading, 0, -patchMapFooter);
    const QSizeF size = QSizeF(picture).scaled(room.size().expandedTo({1, 1}), Qt::KeepAspectRatio);
    return rectAround(room.center(), size.width(), size.height());
}

/// The picture itself, where the query is chosen.
void drawQueryPicture(Page& page, const QRectF& column, const std::shared_ptr<const PatchMap>& map,
                      int query) {
    const Theme& theme = page.theme();
    const QRectF place = placeOfPicture(column, map->picture.size());
    const Part part = page.part("picture");
    part.add(pixelsMark(place, map->picture));
    if (map->weights.rows() != map->weights.cols())
        return;
    drawLabel(part.sub("heading"), i18n("queries"), topOf(place, patchMapHeading / 2),
              {textSize::label, theme.query, true});
    const auto offer = [&](int token, const QRectF& area) {
        part.add(Hotspot{.area = area,
                         .tip = map->queries[token],
                         .click = chooseQuery(token),
                         .preview = [map, token, area, &theme] {
                             Figure preview(theme);
                             drawBox(preview, grown(map->column, 2), {.fill = theme.background}, 0);
                             map->draw(preview, token);
                             outlineQueryPatch(preview, area);
                             return preview;
                         }});
    };
    if (map->grid.leading > 0)
        offer(0, drawBadge(part.sub("first"), elided(map->queries[0], {}, 150),
                           bottomOf(place, patchMapFooter / 2 + 2), query == 0 ? theme.query : theme.muted));
    for (int token = map->grid.leading; token < map->grid.tokens(); ++token)
        offer(token, map->grid.place(place, token));
    if (query >= map->grid.leading)
        outlineQueryPatch(part.sub("query"), map->grid.place(place, query));
}

void offerPatchKeys(Page& page, const Subject& subject, const PatchMap& map, int query) {
    const std::optional<QPoint> pinned = subject.pinned(page);
    const std::vector<Token>& keys = subject.trace->keys(subject.head.kind);
    for (int token = map.grid.leading; token < map.grid.tokens(); ++token) {
        const QRectF place = map.grid.place(map.place, token);
        const bool isPinned = pinned == QPoint(token, query);
        if (isPinned)
            drawBox(page.part("pin"), place, {.stroke = Qt::white, .width = 2.5}, 0);
        page.hotspots.push_back(
            {place, labelOf(keys[token]) + ": " + QString::number(map.weights(query, token), 'g', 3),
             pinCell(isPinned ? std::nullopt : std::optional(subject.pinAt({token, query})))});
    }
}

QString describePatches(const PatchMap& map, int query, bool rolledOut) {
    const Vector row = map.weights.row(query);
    const int top = strongestIn(row.tail(row.size() - map.grid.leading), 0);
    const QString name = inQuotes(map.queries[query]);
    const int y = top / map.grid.columns;
    const int x = top % map.grid.columns;
    if (!row.allFinite() || hasNegative(row) || !sumsToOne(row))
        return i18n("The largest number of %1 is at the patch in row %2, column %3.", name, y, x);
    const QString all = formatShare(map.grid.shaped(row).sum());
    const QString most = formatShare(row(map.grid.leading + top));
    return rolledOut ? i18n("By this estimate, %1 of what %2 holds comes from the patches, and the most (%3) "
                            "from row %4, column %5.",
                            all, name, most, y, x)
                     : i18n("The query %1 gives %2 of its weight to the patches, and the most (%3) to row "
                            "%4, column %5.",
                            name, all, most, y, x);
}

} // namespace

Picture pictureToRead(Page& page) {
    const Scene& scene = page.scene();
    if (scene.picture)
        return preparedFor(scene.model, *scene.picture);
    page.addFootnote(sampleCredit());
    if (page.setup().onScreen)
        page.addNotice({.text = i18n("This is a sample. Open, drop or paste a PNG or a JPEG of your own."),
                        .drawn = false});
    return preparedFor(scene.model, samplePicture());
}

void drawOverPicture(Page& page, const Subject& subject) {
    const auto map = std::make_shared<PatchMap>(patchMapOf(page, subject));
    const Overlay overlay = chosenOverlay(page, subject);
    map->weights = overlay.weights;
    map->queries = labelsOf(subject.trace->queries(subject.head.kind));
    const int query = chosenQuery(page, subject, 0);
    const std::optional<QPoint> pinned = subject.pinned(page);
    const bool labelled = classesOf(*subject.trace) != nullptr;
    const double barsHeight = labelled ? labelBarsHeight(*subject.trace) : 0;
    QRectF area =
        arrange(page, subject,
                {.least = {0, 420},
                 .columnHeight = page.stage().width() / 2 + patchMapHeading + patchMapFooter + barsHeight,
                 .inspected = pinnedWeight(page, subject),
                 .derived = pinned && overlay.derive && page.setup().inspector
                                ? std::optional(overlay.derive(*pinned))
                                : std::nullopt,
                 .exportsCaption = true});
    if (labelled) {
        const QRectF bars =
            page.isNarrow() ? takeBottom(area, barsHeight) : takeRight(area, 0.29 * area.width());
        takeRight(area, page.isNarrow() ? 0 : 28);
        drawLabelBars(page, rectAround(bars.center(), bars.width(), std::min(bars.height(), barsHeight)),
                      *subject.trace, 0);
    }
    const double shape = 1.0 * map->picture.width() / map->picture.height();
    const double wanted = std::max(240.0, shape * (area.height() - patchMapHeading - patchMapFooter));
    const QList<QRectF> columns = splitColumns(
        rectAround(area.center(), std::min(area.width(), 2 * wanted + 20), area.height()), {1, 1}, 20);
    map->column = columns[1];
    map->place = placeOfPicture(columns[1], map->picture.size());
    drawQueryPicture(page, columns[0], map, query);
    map->draw(page.part("overlay"), query);
    offerPatchKeys(page, subject, *map, query);

    page.setCaption(describePatches(*map, query, controls::overlay.in(page.scene()) == "rollout"));
    page.setHint(i18n("point at a patch, or click it"));
    Table numbers{map->grid.shaped(map->weights.row(query))};
    for (int row = 0; row < numbers.rows(); ++row)
        numbers.rowLabels << 'r' + asText(row);
    for (int column = 0; column < numbers.columns(); ++column)
        numbers.columnLabels << 'c' + asText(column);
    page.setNumbers(numbers);
}

void pictureView(Page& page) {
    drawOverPicture(page, openSubject(page, {.needsAttention = false, .startsAtLastLayer = true}));
}

} // namespace attnlab::explore
