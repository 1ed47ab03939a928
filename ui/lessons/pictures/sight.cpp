#include "ui/lessons/pictures/sight.h"

#include "core/model/classes.h"
#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/pictures/controls.h"
#include "ui/library/models.h"
#include "ui/scene/picture_file.h"

#include <cmath>

namespace attnlab::lessons::pictures {
namespace {

Sight sightOf(Page& page, const ModelPtr& model, const Picture& prepared, const Intervention& whatIf) {
    const TracePtr trace = page.run(model, {.intervention = whatIf, .picture = prepared});
    page.sourceOf(trace);
    return {model, trace, imageOf(prepared), model->info().picture.value_or(PictureInput{})};
}

Sight sightOf(Page& page, const Picture& picture, const Intervention& whatIf) {
    const QString name = openCheckpoint(page) ? page.scene().model : tinyPictureModel;
    return sightOf(page, openModel(name, page.stop()), preparedFor(name, picture), whatIf);
}

/// How much the first colour of each patch varies.
Vector contrasts(const Sight& sight) {
    const Matrix pixels =
        sight.trace->matrix({Kind::Encoder, Stage::Pixels})
            .bottomLeftCorner(sight.patches(), Eigen::Index{sight.input.patch} * sight.input.patch);
    return (pixels.colwise() - pixels.rowwise().mean()).rowwise().norm().transpose();
}

QString shownLabel(const std::string& label) {
    for (const Option& sample : samplePictures())
        if (label == sample.label)
            return i18n(sample.label);
    // ImageNet's labels list their synonyms.
    return shortLabel(asText(label).section(',', 0, 0));
}

} // namespace

QRectF Sight::shareOf(int patch) const {
    const QRectF pixels = pixelsOf(patch);
    return {pixels.left() / picture.width(), pixels.top() / picture.height(),
            pixels.width() / picture.width(), pixels.height() / picture.height()};
}

double Sight::distance(int from, int to) const {
    const QPoint apart = placeOf(from) - placeOf(to);
    return std::hypot(apart.x(), apart.y());
}

Sight look(Page& page, const Intervention& whatIf) {
    if (const std::optional<Picture>& own = page.scene().picture) {
        page.button(i18n("Back to the samples"), [](Scene& scene) { scene.picture.reset(); });
        if (!openCheckpoint(page))
            page.addFootnote(i18n("it knows only ten kinds of clothing, light on black"));
        return sightOf(page, *own, whatIf);
    }
    page.addFootnote(sampleCredit());
    page.setHint(i18n("Drop or paste a picture of your own."));
    return sightOf(page, samplePicture(page.control(controls::sample).index), whatIf);
}

Sight lookAtModel(Page& page) {
    const std::optional<Picture>& own = page.scene().picture;
    return sightOf(page, own ? *own : samplePicture(), {});
}

Picture preparedOf(const QImage& picture) {
    Picture prepared = pictureOf(picture);
    prepared.prepared = true;
    return prepared;
}

Sight lookAgain(Page& page, const Sight& first, const QImage& picture, const Intervention& whatIf) {
    return sightOf(page, first.model, preparedOf(picture), whatIf);
}

int tellingPatch(const Sight& sight) {
    Vector merits = contrasts(sight);
    const int middle = sight.rows() / 2 * sight.columns() + sight.columns() / 2;
    for (int patch = 0; patch < sight.patches(); ++patch)
        merits(patch) = (merits(patch) + 0.01F) /
                        static_cast<float>(1 + 4 * sight.distance(patch, middle) / sight.columns());
    return largestAt(merits);
}

int chosenPatch(Page& page, const Sight& sight, int initial) {
    page.setHint(i18n("Click a patch."));
    return page.index(controls::patch, sight.patches(), initial);
}

Vector weightsOnPatches(const Sight& sight, Head head, int query) {
    return sight.trace->row(siteOf(head, Stage::Weights), query).tail(sight.patches());
}

Head gatheringHead(const Sight& sight) {
    const Vector contrast = contrasts(sight);
    const int layer = sight.trace->layers(Kind::Encoder) - 1;
    Vector merits(sight.trace->heads(Kind::Encoder));
    for (int head = 0; head < merits.size(); ++head)
        merits(head) = weightsOnPatches(sight, {Kind::Encoder, layer, head}, 0).dot(contrast);
    return {Kind::Encoder, layer, largestAt(merits)};
}

QString bestLabel(const Sight& sight) {
    return classesOf(*sight.trace) ? shownLabel(bestClass(*sight.trace).label) : QString();
}

Table answerTable(Page& page, const Sight& sight) {
    for (const Stage stage : {Stage::ClassProbabilities, Stage::ClassLogits})
        if (sight.trace->has({Kind::Encoder, stage}))
            return page.table(sight.trace, {Kind::Encoder, stage});
    Table vectors = page.table(sight.trace, {Kind::Encoder, Stage::Final});
    return {.values = vectors.values.topRows(1), .origin = vectors.origin};
}

Node answerOf(Page& page, const Sight& sight, double longestBar) {
    constexpr std::size_t mostLabels = 3;
    const Table answer = answerTable(page, sight);
    const Classes* classes = classesOf(*sight.trace);
    if (!classes)
        return titled(i18n("the picture’s vector"),
                      vectorOf(answer, 0, {.colour = encoderColour(page.theme()), .most = 4}));
    std::vector<RankedBar> bars;
    for (const int label : ranked(answer.values.row(0))) {
        if (bars.size() == mostLabels)
            break;
        bars.push_back({.name = shownLabel(classes->labels[label]),
                        .value = answer.values(0, label),
                        .text = formatNumber(answer.values(0, label), 2),
                        .colour = encoderColour(page.theme()),
                        .strong = bars.empty(),
                        .pin = pinOf(answer, 0, label)});
    }
    return rankedBarsOf(bars, 1, longestBar);
}

} // namespace attnlab::lessons::pictures
