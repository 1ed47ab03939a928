#include "ui/explore/patching/question.h"

#include "core/model/attribution/prediction.h"
#include "core/model/network.h"
#include "ui/explore/patching/answers.h"
#include "ui/explore/patching/controls.h"
#include "ui/explore/patching/examples.h"
#include "ui/figures/labels.h"
#include "ui/library/library.h"
#include "ui/library/runs.h"
#include "ui/page/run_notices.h"

namespace attnlab::explore {
namespace {

constexpr int mostSharedPieces = 4;

class QuestionReader {
public:
    QuestionReader(Page& page, const Subject& subject, PatchingQuestion& question)
        : page_(page), subject_(subject), question_(question), model_(subject.trace->model()),
          info_(model_->info()), text_(page.scene().text),
          typedAnswer_(controls::patchAnswer.in(page.scene()).value_or("")),
          typedAgainst_(controls::patchAgainst.in(page.scene()).value_or("")) {}

    void read() {
        site_ = logitsOf(*subject_.trace);
        readOtherText();
        if (site_.stage == Stage::ClassLogits)
            readLabels();
        else if (site_.kind == Kind::Encoder)
            readBlank();
        else
            readNextToken();
    }

private:
    bool translates() const { return info_.encoderLayers > 0 && info_.decoderLayers > 0; }
    TracePtr run(const Request& request) const { return rememberedRun(model_, request, page_.stop()); }

    Request unforced(const QString& text) const {
        Request request = subject_.request;
        request.text = text.toStdString();
        request.target.reset();
        request.intervention.words.clear();
        if (request.generate)
            request.generate = 0;
        return request;
    }

    /// With these tokens already written.
    Request continued(const QString& text, const std::vector<int>& written) const {
        Request request = unforced(text);
        if (translates()) {
            request.targetIds = written;
        } else if (!written.empty()) {
            std::vector<int> ids = idsOf(run(request)->queries(Kind::Decoder));
            ids.insert(ids.end(), written.begin(), written.end());
            request.sourceIds = ids;
        }
        return request;
    }

    void runBoth(const std::vector<int>& written) {
        question_.donor = continued(text_, written);
        question_.receiver = continued(question_.otherText, written);
        a_ = run(question_.donor);
        b_ = run(question_.receiver);
    }

    void readOtherText() {
        QString& other = question_.otherText = controls::otherText.in(page_.scene()).value_or("");
        if (other.isEmpty())
            other = remembered(keyOf(model_, text_), [&] { return suggestedCounterpart(*model_, text_); });
        if (other.isEmpty())
            throw Error("Patching needs a text B, with as many tokens as this one.");
        try {
            runBoth({});
        } catch (const Error& failure) {
            throw Error("Text B: %1", describe(failure));
        }
        requirePatchable(*a_, *b_);
        for (const Notice& notice : noticesOn(*b_, other))
            page_.addNotice({notice.text});
    }

    /// How much likelier text A makes each answer than text B does.
    Vector gainsAt(int row) const {
        const Site likelihoods{site_.kind, info_.classes ? Stage::ClassProbabilities : Stage::Probabilities};
        const Site site = a_->has(likelihoods) ? likelihoods : site_;
        const Vector gains = a_->row(site, row) - b_->row(site, row);
        // A table is often padded with rows that stand for no token.
        return site_.stage == Stage::Logits
                   ? gains.head(std::min<Eigen::Index>(gains.size(), model_->targetTokenizer().size()))
                   : gains.head(gains.size());
    }

    /// In place of one that isn't given, the answer that gains or loses most.
    void settle(int row, std::optional<int> answer, std::optional<int> against) {
        const Vector gains = gainsAt(row);
        const auto best = [](Vector scores, std::optional<int> taken) {
            if (taken)
                scores(*taken) = -INFINITY;
            return strongestIn(scores, 0);
        };
        if (answer && answer == against)
            throw Error("The two answers are the same, so their logits can’t differ.");
        if (!answer)
            answer = best(gains, against);
        if (!against && gains.size() > 1)
            against = best(-gains, answer);
        const auto nameOf = [&](int id) {
            return site_.stage == Stage::ClassLogits ? asText(info_.classes->labels.at(id))
                                                     : labelOf(model_->targetTokenizer().token(id));
        };
        question_.readout = {row, *answer, against};
        question_.answer = nameOf(*answer);
        question_.against = against ? nameOf(*against) : QString();
    }

    void readLabels() {
        int row = 0;
        if (info_.classes->perToken) {
            const Matrix changes = (a_->matrix(site_) - b_->matrix(site_)).rowwise().norm().transpose();
            row = chosenQuery(page_, subject_, strongestIn(changes, 0));
            question_.place = i18n("(at %1)", quotedAmong(labelsOf(a_->queries(Kind::Encoder)), row, 16));
        }
        const auto labelOf = [&](const QString& typed) {
            return typed.isEmpty() ? std::nullopt : std::optional(answerLabel(*info_.classes, typed));
        };
        settle(row, labelOf(typedAnswer_), labelOf(typedAgainst_));
    }

    std::vector<int> idsAfter(const QString& context, const QString& typed,
                              std::optional<int> likeliest = {}) const {
        return typed.isEmpty() ? std::vector<int>()
                               : idsOf(answerTokens(model_->targetTokenizer(), context, typed, likeliest));
    }

    void readBlank() {
        const std::vector<Token> mask = model_->sourceTokenizer().encode(info_.maskToken);
        const auto blankOf = [&](const Trace& trace) {
            const std::vector<Token>& tokens = trace.queries(Kind::Encoder);
            const auto found =
                mask.empty() ? tokens.end() : std::ranges::find(tokens, mask.back().id, &Token::id);
            if (found == tokens.end())
                throw Error("%1 answers by filling a blank. Put %2 into both texts.", info_.name,
                            info_.maskToken);
            return static_cast<int>(found - tokens.begin());
        };
        const int row = blankOf(*a_);
        if (row != blankOf(*b_))
            throw Error(
                "The blank is token %1 of text A and token %2 of text B. It must be at the same place.", row,
                blankOf(*b_));
        const QString before = text_.section(asText(info_.maskToken), 0, 0).trimmed();
        const auto filling = [&](const QString& typed) {
            const std::vector<int> ids = idsAfter(before, typed);
            if (ids.size() > 1)
                throw Error("The answer “%1” has %2 tokens, and a blank holds one.", typed.left(40),
                            ids.size());
            return ids.empty() ? std::nullopt : std::optional(ids.front());
        };
        question_.place = i18n("(at the first %1)", info_.maskToken);
        settle(row, filling(typedAnswer_), filling(typedAgainst_));
    }

    QString contextAfter(const std::vector<int>& written) const {
        // A chat template ends a line before the answer.
        const QString prompt = translates() ? QString() : subject_.request.chat ? QString("\n") : text_;
        if (written.empty())
            return prompt;
        std::vector<int> ids = translates() ? std::vector<int>()
                                            : idsOf(std::span(subject_.trace->queries(Kind::Decoder))
                                                        .first(subject_.trace->promptLength()));
        ids.insert(ids.end(), written.begin(), written.end());
        return asText(model_->targetTokenizer().decode(ids));
    }

    /// What both runs have written when the answer comes: all that was forced or generated after text A. A
    /// translator is asked where its two translations part, unless the answer is no word of that place.
    std::vector<int> writtenBeforeAnswer() const {
        const Trace& own = *subject_.trace;
        std::vector<int> written = idsOf(own.written());
        if (!written.empty())
            written.erase(written.begin(), written.begin() + own.promptLength() - 1);
        if (!translates())
            return written;
        if (!subject_.request.target) {
            const std::vector<int> others = idsOf(run(unforced(question_.otherText))->written());
            if (const auto parting = std::ranges::mismatch(written, others).in1; parting != written.end()) {
                if (typedAnswer_.isEmpty())
                    return {written.begin(), parting};
                // They may part within the answer, after its first pieces.
                for (auto start = parting + 1;
                     start != written.begin() && parting - start < mostSharedPieces;) {
                    const std::vector<int> shared(written.begin(), --start);
                    const std::vector<int> answer = idsAfter(contextAfter(shared), typedAnswer_, *start);
                    if (std::ssize(answer) > parting - start &&
                        std::equal(start, parting + 1, answer.begin()))
                        return shared;
                }
            }
            Request opening = unforced(text_);
            opening.target = "";
            written = idsOf(run(opening)->written());
        }
        written.pop_back(); // The end token.
        return written;
    }

    void readNextToken() {
        std::vector<int> written = writtenBeforeAnswer();
        runBoth(written);
        const int likeliest =
            a_->candidates(static_cast<int>(a_->queries(Kind::Decoder).size()) - 1, 1).at(0).token.id;
        const std::vector<int> answer = idsAfter(contextAfter(written), typedAnswer_, likeliest);
        const std::vector<int> against = idsAfter(contextAfter(written), typedAgainst_, likeliest);
        const auto [x, y] = std::ranges::mismatch(answer, against);
        if (x != answer.begin() && answer != against && (x == answer.end() || y == against.end()))
            throw Error("One answer is the start of the other, so no token tells them apart.");
        if (x != answer.begin() && answer == against)
            throw Error("The two answers are the same, so their logits can’t differ.");
        written.insert(written.end(), answer.begin(), x);
        runBoth(written);
        settle(static_cast<int>(a_->queries(Kind::Decoder).size()) - 1,
               x == answer.end() ? std::nullopt : std::optional(*x),
               y == against.end() ? std::nullopt : std::optional(*y));
        if (const QString shared = asText(model_->targetTokenizer().decode(written)).simplified();
            !shared.isEmpty())
            question_.place =
                i18n("(after %1)", inQuotes(shared.size() > 20 ? "…" + shared.right(19) : shared));
        else if (translates())
            question_.place = i18n("(for the first word)");
        if (answer.size() > 1 || against.size() > 1)
            page_.addNotice(
                {i18n("An answer has several tokens, so the first that differ are compared: %1 against %2.",
                      inQuotes(question_.answer), inQuotes(question_.against))});
    }

    Page& page_;
    const Subject& subject_;
    PatchingQuestion& question_;
    ModelPtr model_;
    const ModelInfo& info_;
    QString text_;
    QString typedAnswer_;
    QString typedAgainst_;
    Site site_;
    TracePtr a_;
    TracePtr b_;
};

} // namespace

PatchingQuestion patchingQuestion(Page& page, const Subject& subject) {
    const ModelPtr model = subject.trace->model();
    if (!model)
        throw Unavailable(Error("This needs a model's run, and these numbers came from elsewhere."));
    if (subject.request.picture)
        throw Unavailable(Error("%1 reads pictures, and patching takes two texts.", model->info().name));
    PatchingQuestion question;
    std::optional<Error> refusal;
    try {
        QuestionReader(page, subject, question).read();
    } catch (const Error& failure) {
        refusal = failure;
    }
    page.control(controls::otherText, question.otherText, i18n("Text B"));
    page.control(controls::patchAnswer, question.answer);
    page.control(controls::patchAgainst, question.against);
    if (refusal)
        throw Unavailable(*refusal);
    return question;
}

} // namespace attnlab::explore
