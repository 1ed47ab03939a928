#include "ui/explore/subject.h"

#include "ui/explore/chat.h"
#include "ui/explore/controls.h"
#include "ui/explore/digests.h"
#include "ui/explore/imported_source.h"
#include "ui/explore/navigator.h"
#include "ui/explore/picture_view.h"
#include "ui/explore/what_ifs.h"
#include "ui/inspector/names.h"
#include "ui/inspector/trail.h"
#include "ui/library/models.h"
#include "ui/scene/import.h"

namespace attnlab::explore {
namespace {

std::optional<Kind> kindIn(const Scene& scene) {
    return kindNamed(controls::kind.in(scene).value_or("").toStdString());
}

Request requestFor(Page& page, const ModelInfo& info, const SubjectOptions& options) {
    const Scene& scene = page.scene();
    if (info.picture)
        return {.intervention = scene.whatIf, .picture = pictureToRead(page)};
    Request request{.text = scene.text.toStdString(), .intervention = scene.whatIf};
    if (const QString target = page.value(controls::target).value_or(""); !target.isEmpty())
        request.target = target.toStdString();
    if (info.readsPair)
        if (const QString second = page.control(controls::secondText); !second.isEmpty())
            request.secondText = second.toStdString();
    request.chat = choosesChat(page, info);
    if (info.encoderLayers == 0 && info.predictsWords && !request.target)
        request.generate = tokensToWrite(page, request.chat, options.generate);
    return request;
}

Subject runSubject(Page& page, const SubjectOptions& options) {
    if (!importName(page.scene()).isEmpty())
        return {importedTrace(page)};
    const ModelPtr model = openModel(page.scene().model, page.stop());
    const Request request = requestFor(page, model->info(), options);
    try {
        return {.trace = watchedRun(page, model, request), .request = request};
    } catch (const Error& error) {
        // The field stays, so that a second text that is too long can be shortened, or a template taken off.
        if (request.secondText || request.chat)
            throw Unavailable(error);
        throw;
    }
}

Head chosenHead(const Scene& scene, const Trace& trace, const SubjectOptions& options) {
    const Kind named = kindIn(scene).value_or(usualKind(trace));
    const Kind other = named == Kind::Cross ? Kind::Encoder : Kind::Cross;
    // A GRU's two stacks have no attention, so naming one chooses only whose states are shown.
    const bool recurrent =
        !options.needsAttention && trace.has({named, Stage::State}) && controls::stage.in(scene);
    const Kind kind = recurrent                                              ? usualKind(trace)
                      : named == options.unusable && trace.layers(other) > 0 ? other
                                                                             : named;
    const int last = std::max(0, trace.layers(kind) - 1);
    const int layer = controls::layer.in(scene).value_or(options.startsAtLastLayer ? last : 0);
    return {kind, kind == named ? layer : std::min(layer, last), controls::head.in(scene).value_or(0)};
}

/// The scene keeps its kind and stage from view to view, also through those that can't show them.
void noteUnfollowedChoices(Page& page, const Subject& subject, const SubjectOptions& options) {
    const Scene& scene = page.scene();
    const std::optional<Kind> kind = kindIn(scene);
    const int layer = controls::layer.in(scene).value_or(subject.head.layer);
    const Trace& trace = *subject.trace;
    if (kind && kind == options.unusable && kind != subject.head.kind)
        page.addNotice(
            {i18n("This view can’t show “%1”, so it shows “%2”.", kindTitle(trace, *kind), subject.title())});
    if (layer != subject.head.layer)
        page.addNotice({i18n("“%1” has no layer %2, so layer %3 is shown.", subject.title(), layer,
                             subject.head.layer)});
    const Stage stage =
        stageNamed(controls::stage.in(scene).value_or("").toStdString()).value_or(Stage::Weights);
    if (stage != Stage::Weights && !options.followsStage)
        page.addNotice(
            {.text = i18n("The chosen stage, “%1”, applies only to the Heatmap view.", stageTitle(stage)),
             .drawn = false});
}

} // namespace

QPoint mostTellingCell(const Trace& trace, Kind kind, const Matrix& weights, const Selection& among) {
    QPoint best;
    float highest = -1;
    const std::vector<Token>& queries = trace.queries(kind);
    const std::vector<Token>& keys = trace.keys(kind);
    const QList<int> columns = among.columns.shown(keys);
    for (const int row : among.rows.shown(queries)) {
        // Most rows of a large map hold nothing better, which a vectorised search finds far sooner.
        if (highest >= 0 && std::isfinite(weights.row(row).sum()) && weights.row(row).maxCoeff() <= highest)
            continue;
        for (const int column : columns) {
            if (weights(row, column) <= highest && highest >= 0)
                continue;
            const bool special = queries[row].special || keys[column].special;
            // A decoder's first token draws the weight that has nowhere else to go.
            const bool dull =
                (kind != Kind::Cross && row == column) || (kind == Kind::Decoder && column == 0);
            const float interest =
                special ? weights(row, column) - 1 : weights(row, column) * (dull ? 0.01F : 1);
            if (interest > highest) {
                highest = interest;
                best = {column, row};
            }
        }
    }
    return best;
}

std::optional<QPoint> Subject::pinned(const Page& page) const {
    const std::optional<QPoint> cell = Origin{0, siteOf(head, Stage::Weights)}.find(page.scene().pin);
    if (!cell || cell->y() >= std::ssize(trace->queries(head.kind)) ||
        cell->x() >= std::ssize(trace->keys(head.kind)))
        return std::nullopt;
    const Selection selection = Selection::in(page.scene(), head.kind);
    return selection.columns.shown(trace->keys(head.kind)).contains(cell->x()) &&
                   (!hidesQueries || selection.rows.shown(trace->queries(head.kind)).contains(cell->y()))
               ? cell
               : std::nullopt;
}

QString Subject::title() const {
    return kindTitle(*trace, head.kind);
}

QPoint Subject::selected(const Page& page) const {
    const std::optional<QPoint> cell = pinned(page);
    return cell ? *cell : selected(page, trace->matrix(siteOf(head, Stage::Weights)));
}

QPoint Subject::selected(const Page& page, const Matrix& weights) const {
    const std::optional<QPoint> cell = pinned(page);
    return cell ? *cell : mostTellingCell(*trace, head.kind, weights, Selection::in(page.scene(), head.kind));
}

Subject openSubject(Page& page, const SubjectOptions& options) {
    Subject subject = runSubject(page, options);
    const Trace& trace = *subject.trace;
    page.sourceOf(subject.trace);
    subject.head = chosenHead(page.scene(), trace, options);
    if (trace.layers(usualKind(trace)) > 0) {
        trace.require(siteOf(subject.head, Stage::Weights));
        page.setHead(subject.head);
        page.setTitle(i18n("%1 · layer %2, head %3", subject.title(), subject.head.layer, subject.head.head));
        if (page.setup().onScreen)
            page.setNavigator(navigatorFor(page, subject, {options.unusable}));
    } else if (options.needsAttention) {
        throw Unavailable(Error("%1 has no attention, so there are no heads to show. Choose another model.",
                                page.scene().model));
    }
    noteUnfollowedChoices(page, subject, options);
    offerAnswer(page, subject);
    if (trace.model())
        offerWhatIfs(page, subject);
    return subject;
}

Kind usualKind(const Trace& trace) {
    for (const Kind kind : {Kind::Cross, Kind::Decoder})
        if (trace.layers(kind) > 0)
            return kind;
    return Kind::Encoder;
}

QString kindTitle(const Trace& trace, Kind kind) {
    if (!trace.knowsKind(kind))
        return i18n("Attention");
    return kind == Kind::Encoder   ? i18n("Encoder self-attention")
           : kind == Kind::Decoder ? i18n("Decoder self-attention")
                                   : i18n("Encoder–decoder attention");
}

Edit chooseHead(Head head) {
    return [head](Scene& scene) {
        controls::kind.set(asText(std::string(nameOf(head.kind))))(scene);
        controls::layer.set(head.layer)(scene);
        controls::head.set(head.head)(scene);
        // The same two tokens stay pinned, so that heads can be compared on them.
        if (scene.pin && scene.pin->cell.site.kind == head.kind && isQueryByKey(scene.pin->cell.site.stage))
            scene.pin->cell.site = siteOf(head, scene.pin->cell.site.stage);
        else
            scene.pin.reset();
    };
}

int chosenQuery(Page& page, const Subject& subject, int initial) {
    const std::vector<Token>& queries = subject.trace->queries(subject.head.kind);
    const std::optional<QPoint> pinned = subject.pinned(page);
    const int query =
        pinned ? pinned->y() : page.index(controls::query, static_cast<int>(queries.size()), initial);
    page.addControl({.name = controls::query.name,
                     .label = i18n(controls::query.label),
                     .value = query,
                     .high = static_cast<double>(queries.size()) - 1,
                     .readout = shortLabel(queries, query),
                     .store = [](Scene& scene, double value) { chooseQuery(qRound(value))(scene); }});
    return query;
}

Edit chooseQuery(int query) {
    return [query](Scene& scene) {
        pinCell(std::nullopt)(scene);
        controls::query.set(query)(scene);
    };
}

void noteSharedKeys(Page& page, const Subject& subject) {
    if (const int group = headsPerKey(*subject.trace); group > 1) {
        const int first = subject.head.head / group * group;
        page.addFootnote(i18n("heads %1–%2 share their keys and values", first, first + group - 1));
    }
}

QPoint placeIn(const Table& table, QPoint cell) {
    const Origin& origin = *table.origin;
    return origin.find(Pin{origin.source, {origin.site, cell.y(), cell.x()}}).value_or(QPoint());
}

int strongestIn(const Matrix& values, int row) {
    Eigen::Index column = 0;
    const Vector numbers = values.row(row).array().isNaN().select(-INFINITY, values.row(row));
    numbers.maxCoeff(&column);
    return static_cast<int>(column);
}

} // namespace attnlab::explore
