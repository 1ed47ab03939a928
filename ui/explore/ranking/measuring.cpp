#include "ui/explore/ranking/measuring.h"

#include "core/model/effects.h"
#include "core/trace/analysis.h"
#include "ui/explore/wording.h"
#include "ui/page/long_job.h"

namespace attnlab::explore {
namespace {

struct MeasuredLine {
    std::vector<double> values;
    std::optional<Message> lack;
};

} // namespace

std::vector<double> mutingEffectsSoFar(Page& page, const Subject& subject) {
    const std::vector<Head> heads = headsOf(*subject.trace, subject.head.kind);
    const auto count = static_cast<int>(heads.size());
    const int batch = headsMutedAtOnce(*subject.trace);
    const LongJob job{i18n("Muting each head…"), (count + batch - 1) / batch, [&](int done) {
                          return i18n("Only %1 of %2 heads are measured so far.", done * batch, count);
                      }};
    const auto mute = [&](int piece) {
        const int first = piece * batch;
        return mutingEffects(*subject.trace, std::span(heads).subspan(first, std::min(batch, count - first)),
                             page.stop());
    };
    std::vector<double> effects;
    for (const std::vector<double>& piece :
         inPieces(page, job, keyOf(subject.trace, subject.head.kind), mute))
        effects.insert(effects.end(), piece.begin(), piece.end());
    effects.resize(count, NAN);
    return effects;
}

void noteUnmeasuredRows(Page& page, const std::vector<HeadDigest>& digests, bool showsEntropy) {
    std::vector<Head> incomplete;
    for (const HeadDigest& digest : digests)
        if (!digest.complete)
            incomplete.push_back(digest.head);
    if (!incomplete.empty())
        page.addNotice({i18n("The measures leave out missing numbers (%1).", nameHeads(incomplete))});
    if (!showsEntropy)
        return;
    if (hasNegative(extremesOf(digests)))
        page.addNotice({i18n("Rows with negative numbers have no entropy.")});
    else if (!std::ranges::all_of(digests, &HeadDigest::shares))
        page.addNotice({i18n("A row that doesn’t sum to 1 is rescaled for its entropy.")});
}

ValuesByText measureOnSubject(Page& page, const Subject& subject, const HeadMeasure& measure) {
    const Trace& trace = *subject.trace;
    const Kind kind = subject.head.kind;
    if (const std::optional<Message> why = whyUnmeasured(trace, kind, measure))
        throw Unavailable(Error(*why));
    if (!std::holds_alternative<MutingHarm>(measure))
        return {remembered(keyOf(subject.trace, kind, measure),
                           [&] { return headValues(trace, kind, measure, page.stop()); })};
    if (!trace.model())
        throw Unavailable(Error("This needs a model's run, and these numbers came from elsewhere."));
    std::vector<double> values = mutingEffectsSoFar(page, subject);
    for (double& value : values)
        value = harmOf(trace, value);
    return {values};
}

ValuesByText measureOnTexts(Page& page, const Subject& subject, const HeadMeasure& measure,
                            const RankedTexts& texts) {
    if (subject.request.target)
        throw Unavailable(
            Error("A forced output belongs to one text, so it can’t be used with a file of them."));
    const ModelPtr model = subject.trace->model();
    const Kind kind = subject.head.kind;
    Request settings = subject.request;
    settings.text.clear();
    // What was done to this sentence's tokens means nothing for another's.
    Scene elsewhere = page.scene();
    elsewhere.setText(elsewhere.text + ' ');
    settings.intervention = elsewhere.whatIf;
    const auto count = static_cast<int>(texts.lines.size());
    const LongJob job{
        i18n("Reading the texts…"), count,
        [&](int done) { return i18n("The mean is over only %1 of %2 texts so far.", done, count); },
        sizeof(double) * headsOf(*subject.trace, kind).size()};
    const auto measureLine = [&](int index) {
        Request request = settings;
        request.text = texts.lines[index].toStdString();
        try {
            const TracePtr run = model->run(request, page.stop());
            return MeasuredLine{headValues(*run, kind, measure, page.stop()),
                                whyUnmeasured(*run, kind, measure)};
        } catch (const Error& failure) {
            throw Unavailable(Error("Line %1: %2", texts.numbers[index], describe(failure)));
        }
    };
    ValuesByText values;
    int lacking = 0;
    QString firstLack;
    for (MeasuredLine& line :
         inPieces(page, job, keyOf(model, settings, kind, measure, texts.lines), measureLine)) {
        if (line.lack && lacking++ == 0)
            firstLack = i18n("Line %1: %2", texts.numbers[std::ssize(values)], i18n(*line.lack));
        values.push_back(std::move(line.values));
    }
    if (lacking == count)
        throw Unavailable(Error("No text has this measure. %1", firstLack));
    if (lacking > 0)
        page.addNotice({i18n("The mean leaves out %1 of %2 texts. %3", lacking, count, firstLack)});
    return values;
}

} // namespace attnlab::explore
