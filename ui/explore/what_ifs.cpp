#include "ui/explore/what_ifs.h"

#include "ui/figures/labels.h"
#include "ui/inspector/names.h"

namespace attnlab::explore {
namespace {

Edit editWhatIf(std::function<void(Intervention&)> edit) {
    return [edit = std::move(edit)](Scene& scene) { edit(scene.whatIf); };
}

Edit setMuted(const std::vector<Head>& heads, bool muted) {
    return editWhatIf([=](Intervention& whatIf) {
        for (const Head head : heads) {
            whatIf.mutedHeads.erase(head);
            if (muted)
                whatIf.mutedHeads.insert(head);
        }
    });
}

bool sameCell(const ForcedScore& a, const ForcedScore& b) {
    return a.head == b.head && a.row == b.row && a.column == b.column;
}

Edit setScore(const ForcedScore& score, bool forced) {
    return editWhatIf([=](Intervention& whatIf) {
        std::erase_if(whatIf.scores, [&](const ForcedScore& other) { return sameCell(other, score); });
        if (forced)
            whatIf.scores.push_back(score);
    });
}

Edit setWeights(const ForcedWeights& weights, bool forced) {
    return editWhatIf([=](Intervention& whatIf) {
        std::erase_if(whatIf.weights, [&](const ForcedWeights& other) {
            return other.head == weights.head && other.row == weights.row;
        });
        if (forced)
            whatIf.weights.push_back(weights);
    });
}

Edit setScaled(bool on) {
    return editWhatIf([on](Intervention& whatIf) { whatIf.withoutScale = !on; });
}

Edit setMasked(bool on) {
    return editWhatIf([on](Intervention& whatIf) { whatIf.masking = on ? Masking::Causal : Masking::None; });
}

Edit setPositions(Kind kind, bool on) {
    return editWhatIf([=](Intervention& whatIf) {
        (kind == Kind::Encoder ? whatIf.withoutEncoderPositions : whatIf.withoutDecoderPositions) = !on;
    });
}

Edit setTemperature(double temperature) {
    return editWhatIf([=](Intervention& whatIf) {
        whatIf.temperature = static_cast<float>(std::round(temperature * 100) / 100);
    });
}

QString tokenAt(const std::vector<Token>& tokens, int index) {
    return index >= 0 && index < std::ssize(tokens) ? quotedAmong(labelsOf(tokens), index, 12)
                                                    : '#' + asText(index);
}

void offerMuting(Page& page, const Subject& subject) {
    const std::set<Head>& muted = page.scene().whatIf.mutedHeads;
    const auto offer = [&](const QString& label, const std::vector<Head>& heads) {
        const bool all = std::ranges::all_of(heads, [&](Head head) { return muted.contains(head); });
        page.whatIfMenu() << MenuItem{label, setMuted(heads, !all), all};
    };
    std::vector<Head> layer;
    for (int head = 0; head < subject.trace->heads(subject.head.kind); ++head)
        layer.push_back({subject.head.kind, subject.head.layer, head});
    offer(i18n("Mute layer %1, head %2", subject.head.layer, subject.head.head), {subject.head});
    if (layer.size() > 1)
        offer(i18n("Mute every head of layer %1", subject.head.layer), layer);
}

void addScoreSlider(Page& page, const Subject& subject, const ForcedScore& score) {
    const Vector products = subject.trace->row(siteOf(subject.head, Stage::Products), score.row);
    const double reach =
        10 * std::ceil(products.cwiseAbs().maxCoeff() * subject.trace->scale(subject.head.kind) / 10 + 0.4);
    page.addControl(
        {.name = "score",
         .label = i18n("Score"),
         .value = score.value,
         .low = -reach,
         .high = reach,
         .step = 0.1,
         .readout = formatNumber(score.value, 1),
         .store = [score](Scene& scene, double value) {
             setScore({score.head, score.row, score.column, static_cast<float>(value)}, true)(scene);
         }});
}

void offerForcing(Page& page, const Subject& subject) {
    const Intervention& whatIf = page.scene().whatIf;
    const QPoint cell = subject.selected(page);
    const QString query = tokenAt(subject.trace->queries(subject.head.kind), cell.y());
    const QString key = tokenAt(subject.trace->keys(subject.head.kind), cell.x());
    const auto offer = [&](const QString& label, const Edit& edit, bool on) {
        // Pinned, or the selection would move to whatever is then most telling.
        const auto choose = [edit, pin = subject.pinAt(cell)](Scene& scene) {
            edit(scene);
            scene.pin = pin;
        };
        page.whatIfMenu() << MenuItem{label, choose, on};
    };
    const auto offerWeights = [&](const QString& label, const ForcedWeights& weights) {
        const bool on = std::ranges::count(whatIf.weights, weights) > 0;
        offer(label, setWeights(weights, !on), on);
    };
    const ForcedScore score{subject.head, cell.y(), cell.x(),
                            subject.trace->row(siteOf(subject.head, Stage::Scores), cell.y())(cell.x())};
    if (std::isfinite(score.value)) {
        const bool on = std::ranges::any_of(whatIf.scores,
                                            [&](const ForcedScore& other) { return sameCell(other, score); });
        offer(i18n("Change the score of %1 on %2", query, key), setScore(score, !on), on);
        if (on)
            addScoreSlider(page, subject, score);
        offerWeights(i18n("Make %1 attend only to %2", query, key), {subject.head, cell.y(), cell.x()});
    }
    offerWeights(i18n("Give this head equal weights"), {subject.head});
}

void offerSwitches(Page& page, const Subject& subject) {
    const Intervention& whatIf = page.scene().whatIf;
    const ModelInfo& info = subject.trace->model()->info();
    QList<MenuItem>& menu = page.whatIfMenu();
    if (subject.trace->scale(subject.head.kind) != 1 || whatIf.withoutScale)
        menu << MenuItem{i18n("Switch off the scale"), setScaled(whatIf.withoutScale), whatIf.withoutScale};
    if (const bool off = whatIf.masking != Masking::Causal; subject.trace->layers(Kind::Decoder) > 0)
        menu << MenuItem{i18n("Switch off the mask"), setMasked(off), off};
    for (const Kind kind : {Kind::Encoder, Kind::Decoder})
        if (const bool off = whatIf.withoutPositions(kind);
            subject.trace->layers(kind) > 0 && info.positions != PositionScheme::None)
            menu << MenuItem{kind == Kind::Encoder ? i18n("Switch off the encoder’s positions")
                                                   : i18n("Switch off the decoder’s positions"),
                             setPositions(kind, off), off};
}

} // namespace

void offerWhatIfs(Page& page, const Subject& subject) {
    const ModelInfo& info = subject.trace->model()->info();
    QList<MenuItem>& menu = page.whatIfMenu();
    if (subject.hasAttention()) {
        offerMuting(page, subject);
        offerForcing(page, subject);
        menu << MenuItem{};
        offerSwitches(page, subject);
        menu << MenuItem{};
    }
    if (info.predictsWords && info.decoderLayers > 0)
        menu << MenuItem{i18n("Force an output word…"),
                         [](Scene& scene) { scene.setStep("explore/decoding"); }};
    if (info.predictsWords)
        for (const float temperature : {0.25F, 0.5F, 1.0F, 2.0F, 4.0F})
            menu << MenuItem{QString::number(temperature), setTemperature(temperature),
                             page.scene().whatIf.temperature == temperature, i18n("Temperature")};
    if (!page.scene().whatIf.empty())
        menu << MenuItem{}
             << MenuItem{i18n("Take back every what-if"), [](Scene& scene) { scene.whatIf = {}; }};
}

void addTemperatureSlider(Page& page) {
    const double temperature = page.scene().whatIf.temperature;
    page.addControl({.name = "temperature",
                     .label = i18n("Temperature"),
                     .value = temperature,
                     .low = 0.1,
                     .high = 4,
                     .step = 0.1,
                     .readout = formatNumber(temperature, 2),
                     .store = [](Scene& scene, double value) { setTemperature(value)(scene); }});
}

QList<Change> changesIn(const Trace& trace) {
    const Intervention& whatIf = trace.intervention();
    QList<Change> changes;
    for (const Head head : whatIf.mutedHeads)
        changes.append(
            {i18n("muted: %1", placeTitle(trace, siteOf(head, Stage::Weights))), setMuted({head}, false)});
    for (const ForcedScore& score : whatIf.scores)
        changes.append(
            {i18n("score of %1 on %2 = %3", tokenAt(trace.queries(score.head.kind), score.row),
                  tokenAt(trace.keys(score.head.kind), score.column), formatNumber(score.value, 1)),
             setScore(score, false)});
    for (const ForcedWeights& weights : whatIf.weights)
        changes.append(
            {weights.row && weights.column
                 ? i18n("%1 attends only to %2", tokenAt(trace.queries(weights.head.kind), *weights.row),
                        tokenAt(trace.keys(weights.head.kind), *weights.column))
                 : i18n("set weights: %1", placeTitle(trace, siteOf(weights.head, Stage::Weights))),
             setWeights(weights, false)});
    for (const auto& [step, id] : whatIf.words)
        changes.append({i18n("forced word: %1", tokenAt(trace.written(), trace.promptLength() - 1 + step)),
                        editWhatIf([step = step](Intervention& edited) { edited.words.erase(step); })});
    for (const Patch& patch : whatIf.patches)
        changes.append(
            {i18n("patched: %1", stageTitle(patch.site.stage) + " · " + placeTitle(trace, patch.site)),
             editWhatIf([patch](Intervention& edited) { std::erase(edited.patches, patch); })});
    if (whatIf.withoutScale)
        changes.append({i18n("no scale"), setScaled(true)});
    if (whatIf.masking != Masking::Causal)
        changes.append(
            {whatIf.masking == Masking::None ? i18n("no mask") : i18n("a wrong mask"), setMasked(true)});
    if (whatIf.withoutEncoderPositions)
        changes.append({i18n("no encoder positions"), setPositions(Kind::Encoder, true)});
    if (whatIf.withoutDecoderPositions)
        changes.append({i18n("no decoder positions"), setPositions(Kind::Decoder, true)});
    if (whatIf.temperature != 1)
        changes.append({i18n("temperature %1", QString::number(whatIf.temperature)), setTemperature(1)});
    return changes;
}

} // namespace attnlab::explore
