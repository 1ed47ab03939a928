#include "ui/explore/subject.h"

#include "ui/explore/imported_source.h"
#include "ui/explore/navigator.h"
#include "ui/scene/imports.h"
#include "ui/scene/models.h"

namespace attnlab::explore {
namespace {

Kind chosenKind(const Scene& scene, const Trace& trace) {
    if (const auto named = kindNamed(scene.controls["kind"].toString().toStdString()))
        return *named;
    for (const Kind kind : {Kind::Cross, Kind::Decoder, Kind::Encoder})
        if (trace.layers(kind) > 0)
            return kind;
    throw Error("%1 has no attention, so there are no heads to show. Choose another model.", scene.model);
}

} // namespace

std::optional<QPoint> Subject::pinned(const Page& page) const {
    const auto& pin = page.scene().pin;
    if (!pin || !Origin{0, siteOf(head, Stage::Weights)}.shows(*pin) ||
        pin->cell.row >= std::ssize(trace->queries(head.kind)) ||
        pin->cell.column >= std::ssize(trace->keys(head.kind)))
        return std::nullopt;
    return QPoint(pin->cell.column, pin->cell.row);
}

Subject openSubject(Page& page) {
    const Scene& scene = page.scene();
    Request request{.text = scene.text.toStdString(), .intervention = scene.whatIf};
    if (const QString target = scene.controls["sentence.target"].toString(); !target.isEmpty())
        request.target = target.toStdString();
    const bool imported = !importName(scene).isEmpty();
    const TracePtr trace =
        imported ? importedTrace(page) : page.run(openModel(scene.model, page.stop()), request);
    const Subject subject{
        trace, {chosenKind(scene, *trace), scene.controls["layer"].toInt(), scene.controls["head"].toInt()}};
    subject.table(page, Stage::Weights);
    page.setTitle(
        i18n("%1 · layer %2, head %3", kindTitle(subject.head.kind), subject.head.layer, subject.head.head));
    page.setNavigator(navigatorFor(page, subject));
    return subject;
}

QString kindTitle(Kind kind) {
    return kind == Kind::Encoder   ? i18n("Encoder self-attention")
           : kind == Kind::Decoder ? i18n("Decoder self-attention")
                                   : i18n("Encoder–decoder attention");
}

Edit chooseHead(Head head) {
    return [head](Scene& scene) {
        scene.controls["kind"] = asText(std::string(nameOf(head.kind)));
        scene.controls["layer"] = head.layer;
        scene.controls["head"] = head.head;
        // The same two tokens stay pinned, so that heads can be compared on them.
        if (scene.pin && scene.pin->cell.site.kind == head.kind && isQueryByKey(scene.pin->cell.site.stage))
            scene.pin->cell.site = siteOf(head, scene.pin->cell.site.stage);
        else
            scene.pin.reset();
    };
}

QPoint mostTellingCell(const Subject& subject) {
    const Kind kind = subject.head.kind;
    const Matrix weights = subject.trace->matrix(siteOf(subject.head, Stage::Weights));
    QPoint best;
    float highest = -1;
    for (int row = 0; row < weights.rows(); ++row) {
        for (int column = 0; column < weights.cols(); ++column) {
            const bool dull = subject.trace->queries(kind)[row].special ||
                              subject.trace->keys(kind)[column].special ||
                              (kind != Kind::Cross && row == column);
            if (const float interest = weights(row, column) * (dull ? 0.01F : 1); interest > highest) {
                highest = interest;
                best = {column, row};
            }
        }
    }
    return best;
}

QString describeWeight(const Table& weights, QPoint cell) {
    return i18n("The query %1 gives %2 of its weight to the key %3.", inQuotes(weights.rowLabels[cell.y()]),
                formatPercent(weights.values(cell.y(), cell.x())), inQuotes(weights.columnLabels[cell.x()]));
}

} // namespace attnlab::explore
