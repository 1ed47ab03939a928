#include "ui/explore/comparing/counterpart.h"

#include "ui/explore/controls.h"
#include "ui/library/choices.h"
#include "ui/library/hub/cache.h"
#include "ui/library/models.h"

namespace attnlab::explore {
namespace {

QString otherSentence(Page& page) {
    QStringList examples = examplesFor(page.scene());
    examples.removeAll(page.scene().text);
    return page.control(controls::otherText, examples.first());
}

/// At first, the other bundled model with attention for the same languages.
QString otherModel(Page& page) {
    const BundledModel gru{page.scene().pair, Architecture::Attention};
    const QString usual = page.scene().model == gru.name() ? BundledModel{gru.pair}.name() : gru.name();
    QString name = page.value(controls::otherModel).value_or(usual);
    Control field{Control::Type::Field, controls::otherModel.name, i18n(controls::otherModel.label), name};
    for (const BundledModel& model : bundledModels())
        if (model.architecture != Architecture::Seq2seq)
            field.choices << model.name();
    field.choices << cachedModels();
    page.addControl(field);
    return name;
}

/// All of a request that another model can take.
Request requestOfOther(Request request, const ModelInfo& info) {
    request.chat = request.chat && info.hasChatTemplate;
    if (!info.readsPair)
        request.secondText.reset();
    if (info.decoderLayers == 0)
        request.target.reset();
    if (info.encoderLayers > 0 || !info.predictsWords)
        request.generate.reset();
    return request;
}

QStringList plainSpellings(QStringList labels) {
    for (QString& label : labels)
        label = label.remove(u'·').remove("##").toCaseFolded();
    return labels;
}

Hiding hidingLike(const Hiding& hiding, const std::vector<Token>& a, const std::vector<Token>& b) {
    Hiding other{hiding.special};
    if (hiding == other)
        return other;
    const Pairing pairs = paired(labelsOf(a), labelsOf(b));
    for (qsizetype i = 0; i < pairs.a.size(); ++i) {
        if (hiding.hidden.contains(pairs.a[i]))
            other.hidden << pairs.b[i];
        if (pairs.a[i] <= hiding.first && hiding.first > 0)
            other.first = pairs.b[i] + (pairs.a[i] < hiding.first ? 1 : 0);
        if (pairs.a[i] >= hiding.last)
            other.last = std::min(other.last, pairs.b[i] - (pairs.a[i] > hiding.last ? 1 : 0));
    }
    return other;
}

} // namespace

Counterpart chosenCounterpart(Page& page, const Subject& subject, bool otherRun) {
    const bool changed = !subject.trace->intervention().empty();
    const int count = changed ? 4 : subject.trace->model() ? 3 : 1;
    const Choice& choice = controls::counterpart;
    const char* initial = changed ? "original" : otherRun ? "sentence" : "head";
    if (!otherRun)
        return static_cast<Counterpart>(page.control(choice, {.count = count, .initial = initial}).index);
    if (!subject.trace->model())
        throw Unavailable(Error("This view compares two runs of a model, and these numbers are imported."));
    const QString stored = page.value(choice).value_or("head");
    const int index = std::min(choice.indexOf(stored == "head" ? QString(initial) : stored), count - 1);
    Control list{Control::Type::Choice, choice.name, i18n(choice.label), index - 1};
    for (const Option& option : choice.options.mid(1, count - 1))
        list.choices << i18n(option.label);
    list.store = [](Scene& scene, double place) {
        controls::counterpart.set(controls::counterpart.options.value(qRound(place) + 1).name)(scene);
    };
    page.addControl(list);
    return static_cast<Counterpart>(index);
}

Subject counterpartRun(Page& page, const Subject& subject, Counterpart counterpart) {
    Request request = subject.request;
    if (counterpart == Counterpart::Head)
        return subject;
    request.intervention = {};
    try {
        ModelPtr model = subject.trace->model();
        if (counterpart == Counterpart::Model) {
            model = openModel(otherModel(page), page.stop());
            request = requestOfOther(request, model->info());
        } else if (counterpart == Counterpart::Sentence) {
            request.text = otherSentence(page).toStdString();
            request.target.reset();
            // The what-ifs that don't name this sentence's tokens hold for both.
            Scene other = page.scene();
            other.setText(asText(request.text));
            request.intervention = other.whatIf;
        }
        return {page.run(model, request), subject.head, request};
    } catch (const Error& error) {
        throw Unavailable(error);
    }
}

QString runName(const Subject& run, Counterpart counterpart) {
    if (counterpart == Counterpart::Original)
        return run.trace->intervention().empty() ? i18n("original") : i18n("with the what-ifs");
    return asText(counterpart == Counterpart::Model ? run.trace->model()->info().name : run.request.text);
}

Pairing paired(const QStringList& a, const QStringList& b) {
    Pairing pairs;
    const auto pairStretch = [&](int fromA, int fromB, qsizetype length) {
        for (int i = 0; i < length; ++i) {
            pairs.a << fromA + i;
            pairs.b << fromB + i;
        }
    };
    if (a.size() == b.size()) {
        pairStretch(0, 0, a.size());
        return pairs;
    }
    const QStringList first = plainSpellings(a);
    const QStringList second = plainSpellings(b);
    // The length of the longest common subsequence of what is left from each pair of places.
    Eigen::MatrixXi common = Eigen::MatrixXi::Zero(a.size() + 1, b.size() + 1);
    for (qsizetype j = b.size() - 1; j >= 0; --j)
        for (qsizetype i = a.size() - 1; i >= 0; --i)
            common(i, j) = first[i] == second[j] ? common(i + 1, j + 1) + 1
                                                 : std::max(common(i + 1, j), common(i, j + 1));
    int doneA = 0;
    int doneB = 0;
    for (int i = 0, j = 0; i < a.size() && j < b.size();) {
        if (first[i] != second[j]) {
            ++(common(i + 1, j) >= common(i, j + 1) ? i : j);
            continue;
        }
        if (i - doneA == j - doneB)
            pairStretch(doneA, doneB, i - doneA);
        pairStretch(i, j, 1);
        doneA = ++i;
        doneB = ++j;
    }
    if (a.size() - doneA == b.size() - doneB)
        pairStretch(doneA, doneB, a.size() - doneA);
    return pairs;
}

Selection selectionLike(const Selection& ofA, const Subject& a, const Subject& b) {
    return {hidingLike(ofA.rows, a.trace->queries(a.head.kind), b.trace->queries(b.head.kind)),
            hidingLike(ofA.columns, a.trace->keys(a.head.kind), b.trace->keys(b.head.kind)), ofA.merged};
}

} // namespace attnlab::explore
