#include "core/model/resumed/patching.h"

#include "core/io/unicode.h"
#include "core/model/attribution/prediction.h"
#include "core/model/model_trace.h"
#include "core/trace/analysis.h"

#include <cmath>

namespace attnlab {
namespace {

/// A difference below this share of the logits is their rounding.
constexpr double logitRounding = 1e-5;

const Tape& recordedTape(const Trace& run) {
    return dynamic_cast<const ModelTrace&>(run).record().tape;
}

/// One logit, without the rest of the vocabulary's.
double wordLogit(const recipe::Projection& output, const Vector& read, int id) {
    const Linear& layer = output.layer;
    const Eigen::VectorXd column = layer.weight.middleColumns(id, 1).matrix().cast<double>();
    return output.scale * read.cast<double>().dot(column) + (layer.bias ? layer.bias.at(0, id) : 0.0);
}

/// What is left of `tokens` without the start and the end that it shares with `others`.
std::string ownPart(const std::vector<Token>& tokens, const std::vector<Token>& others) {
    const auto sameId = [](const Token& a, const Token& b) { return a.id == b.id; };
    const auto [start, othersStart] = std::ranges::mismatch(tokens, others, sameId);
    const auto end = std::mismatch(tokens.rbegin(), std::reverse_iterator(start), others.rbegin(),
                                   std::reverse_iterator(othersStart), sameId)
                         .first.base();
    std::string text;
    for (auto token = start; token != end; ++token)
        text += (text.empty() ? "" : " | ") + token->text;
    return excerptOf(text);
}

} // namespace

void requirePatchable(const Trace& donor, const Trace& receiver) {
    bool same = true;
    for (const Kind kind : {Kind::Encoder, Kind::Decoder}) {
        const std::vector<Token>& a = donor.queries(kind);
        const std::vector<Token>& b = receiver.queries(kind);
        if (a.size() != b.size())
            throw Error("Text A has %1 tokens and text B has %2, but patching needs as many in both. Where A "
                        "has “%3”, B has “%4”.",
                        a.size(), b.size(), ownPart(a, b), ownPart(b, a));
        same = same && std::ranges::equal(a, b, {}, &Token::id, &Token::id);
    }
    if (same)
        throw Error("The model reads the two texts as the same tokens, so there is nothing to patch.");
}

Patching::Patching(TracePtr donor, TracePtr receiver, Readout readout)
    : donor_(std::move(donor)), receiver_(std::move(receiver)), readout_(readout),
      read_(logitsOf(*receiver_)) {
    if (donor_->model() != receiver_->model())
        throw std::invalid_argument("Patching needs two runs of one model");
    requirePatchable(*donor_, *receiver_);
    const Tape& tape = recordedTape(*receiver_);
    const bool words = read_.stage == Stage::Logits;
    const int choices = words ? tape.output->layer.weight.columns() : tape.columnsOf(read_).second;
    for (const int id : {readout.answer, readout.against.value_or(0)})
        if (id < 0 || id >= choices)
            throw Error("There is no token %1 in a vocabulary of %2.", id, choices);
    if (words)
        read_ = tape.output->input;
    ofDonor_ = logitsFrom(recordedTape(*donor_), donor_->row(read_, readout.row));
    ofReceiver_ = logitsFrom(tape, receiver_->row(read_, readout.row));
    const double size = std::max({std::abs(ofDonor_.answer), std::abs(ofDonor_.against), 1.0});
    if (std::abs(ofDonor_.difference() - ofReceiver_.difference()) <= logitRounding * size)
        throw Error(
            "The two texts give the same difference of logits, so there is nothing to restore. Change "
            "text B, or the answers.");
}

LogitPair Patching::logitsFrom(const Tape& tape, const Vector& read) const {
    const auto pairOf = [&](const auto& logit) {
        return LogitPair{logit(readout_.answer), readout_.against ? logit(*readout_.against) : 0.0};
    };
    if (read_.stage == Stage::ClassLogits)
        return pairOf(read);
    const SitePatches patches = tape.patchesOf({read_.kind, Stage::Logits});
    if (patches.empty())
        return pairOf([&](int id) { return wordLogit(*tape.output, read, id); });
    Matrix all = project(read, *tape.output);
    patches.applyTo(all, readout_.row);
    return pairOf([&](int id) { return all(0, id); });
}

double Patching::shareRestored(const LogitPair& patched) const {
    return (patched.difference() - ofReceiver_.difference()) /
           (ofDonor_.difference() - ofReceiver_.difference());
}

std::vector<Swap> Patching::headSwaps(Kind kind) const {
    std::vector<Swap> swaps;
    for (const Head head : headsOf(*receiver_, kind))
        swaps.push_back({.site = siteOf(head, Stage::HeadOutput), .donor = &recordedTape(*donor_)});
    return swaps;
}

std::vector<Swap> Patching::residualSwaps(Kind stack) const {
    const ModelInfo& info = receiver_->model()->info();
    if (!receiver_->has({stack, Stage::FeedForwardResidual}))
        throw Error("%1 has no residual stream.", info.name);
    const Stage leaving = info.preNorm ? Stage::FeedForwardResidual : Stage::FeedForwardNorm;
    std::vector<Swap> swaps;
    for (int layer = 0; layer < receiver_->layers(stack); ++layer)
        for (int row = 0; row < std::ssize(receiver_->queries(stack)); ++row)
            swaps.push_back({layer == 0 ? Site{stack, Stage::Input} : Site{stack, leaving, layer - 1}, row,
                             &recordedTape(*donor_)});
    return swaps;
}

int Patching::batchSize() const {
    return swapsAtOnce(recordedTape(*receiver_));
}

std::vector<LogitPair> Patching::patched(std::span<const Swap> swaps, const StopRequested& stop) const {
    const Tape& tape = recordedTape(*receiver_);
    const std::size_t most = batchSize();
    std::vector<LogitPair> logits;
    for (std::size_t first = 0; first < swaps.size(); first += most) {
        const Matrix rows = resumedRuns(tape, swaps.subspan(first, std::min(most, swaps.size() - first)),
                                        read_, {readout_.row, readout_.row + 1}, stop);
        for (const auto row : rows.rowwise())
            logits.push_back(logitsFrom(tape, row));
    }
    return logits;
}

} // namespace attnlab
