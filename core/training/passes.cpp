#include "core/training/passes.h"

#include "core/math/kernels/threads.h"
#include "core/training/quick_zeros.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace attnlab {
namespace {

using Examples = std::span<const Example>;

constexpr int rowsOfPass = 512; ///< More would only leave the cache.
constexpr int mostLanes = 8;

struct Tally {
    double loss = 0;
    long long tokens = 0;
    long long rightTokens = 0;
    long long examples = 0;
    long long rightExamples = 0;

    void addExample(long long count, long long right) {
        tokens += count;
        rightTokens += right;
        ++examples;
        rightExamples += right == count ? 1 : 0;
    }
};

TrainingScore scoreOf(const std::vector<Tally>& tallies) {
    const auto total = [&](auto Tally::*part) {
        double sum = 0;
        for (const Tally& tally : tallies)
            sum += static_cast<double>(tally.*part);
        return sum;
    };
    return {.loss = total(&Tally::loss) / total(&Tally::tokens),
            .accuracy = total(&Tally::rightTokens) / total(&Tally::tokens),
            .exact = total(&Tally::rightExamples) / total(&Tally::examples)};
}

int rowsOf(const Example& example) {
    return static_cast<int>(std::max(example.source.size(), example.tokens.size() - 1));
}

int targetsOf(const Example& example) {
    return static_cast<int>(example.tokens.size()) - example.given;
}

/// Runs of examples that are each small enough for one pass.
std::vector<Examples> piecesOf(Examples examples) {
    std::vector<Examples> pieces;
    while (!examples.empty()) {
        std::size_t count = 1;
        for (int rows = rowsOf(examples[0]); count < examples.size(); ++count)
            if (rows += rowsOf(examples[count]); rows > rowsOfPass)
                break;
        pieces.push_back(examples.first(count));
        examples = examples.subspan(count);
    }
    return pieces;
}

/// The first of the largest; or the last token, where they are not numbers.
int likeliestIn(const Eigen::Ref<const Vector>& logits) {
    const float* first = logits.data();
    return static_cast<int>(std::find(first, first + logits.size() - 1, logits.maxCoeff()) - first);
}

/// One pass forward, which is ready to go back.
struct ForwardPass {
    ForwardPass(const Passes& passes, Examples examples, std::vector<Matrix>& gradients, float weight)
        : batch(examples) {
        throwIfStopped(passes.stop);
        const auto variable = [&](const std::string& name) {
            const int index = passes.learner.indexOf(name);
            return Variable(passes.parameters[index].value, gradients[index]);
        };
        const Variable result = passes.learner.logits(tape, variable, batch);
        logits = &result.value();
        losses = tape.crossEntropy(result, batch.targets, weight);
    }

    void count(Examples examples, Tally& tally) const {
        tally.loss += std::accumulate(losses.begin(), losses.end(), 0.0);
        for (int row = 0; const Example& example : examples) {
            int right = 0;
            for (int t = 0; t < targetsOf(example); ++t, ++row)
                right += likeliestIn(logits->row(row)) == batch.targets[row] ? 1 : 0;
            tally.addExample(targetsOf(example), right);
        }
    }

    QuickZeros quick;
    PackedBatch batch;
    GradientTape tape;
    const Matrix* logits = nullptr;
    std::vector<double> losses;
};

template <class Judge>
TrainingScore judgePieces(Examples examples, const Judge& judge) {
    const std::vector<Examples> pieces = piecesOf(examples);
    std::vector<Tally> tallies(pieces.size());
    kernels::inParallel(static_cast<int>(pieces.size()), [&](int i) { judge(pieces[i], tallies[i]); });
    return scoreOf(tallies);
}

} // namespace

// The batch is dealt into lanes, which each add up gradients of their own. A lane needs enough rows to pay
// for that.
BatchGradients Passes::gradientsOf(Examples batch) const {
    std::size_t rows = 0;
    int targets = 0;
    for (const Example& example : batch) {
        rows += rowsOf(example);
        targets += targetsOf(example);
    }
    const double numbers = numbersIn(parameters);
    const std::size_t rowsOfLane = numbers > 5e5 ? 256 : 128;
    const std::size_t lanes = std::bit_floor(
        std::clamp<std::size_t>(rows / rowsOfLane, 1, std::min<std::size_t>(mostLanes, batch.size())));

    std::vector gradients(lanes, std::vector<Matrix>(parameters.size()));
    std::vector<Tally> tallies(lanes);
    kernels::inParallel(static_cast<int>(lanes), [&](int lane) {
        const std::size_t first = lane * batch.size() / lanes;
        for (const Examples piece :
             piecesOf(batch.subspan(first, (lane + 1) * batch.size() / lanes - first))) {
            ForwardPass pass(*this, piece, gradients[lane], 1.0F / static_cast<float>(targets));
            pass.count(piece, tallies[lane]);
            pass.tape.backward();
        }
    });

    std::vector<double> squares(parameters.size());
    const auto gather = [&](int i) {
        [[maybe_unused]] const QuickZeros quick;
        for (std::size_t lane = 1; lane < lanes; ++lane)
            gradients[0][i] += gradients[lane][i];
        squares[i] = gradients[0][i].rowwise().squaredNorm().cast<double>().sum();
    };
    kernels::inParallel(static_cast<int>(parameters.size()), gather, 10 * numbers);
    return {scoreOf(tallies), std::move(gradients[0]),
            std::sqrt(std::accumulate(squares.begin(), squares.end(), 0.0))};
}

TrainingScore Passes::read(Examples examples) const {
    return judgePieces(examples, [&](Examples piece, Tally& tally) {
        std::vector<Matrix> unused(parameters.size());
        ForwardPass(*this, piece, unused, 1).count(piece, tally);
    });
}

TrainingScore Passes::write(Examples examples, std::span<const int> neverWritten) const {
    return judgePieces(examples, [&](Examples piece, Tally& tally) {
        std::vector<Matrix> unused(parameters.size());
        std::vector<Example> texts(piece.begin(), piece.end()); // Overwritten token by token.
        std::vector<int> right(piece.size());
        for (int step = 0;; ++step) {
            // Each asks for one token: the text so far, and then the right one, which is not read.
            std::vector<Example> questions;
            for (const Example& text : texts)
                if (const int length = text.given + step; step < targetsOf(text))
                    questions.push_back(
                        {text.source, {text.tokens.begin(), text.tokens.begin() + length + 1}, length});
            if (questions.empty())
                break;
            const ForwardPass pass(*this, questions, unused, 1);
            for (int i = 0, row = 0; i < std::ssize(texts); ++i) {
                if (step >= targetsOf(texts[i]))
                    continue;
                Vector logits = pass.logits->row(row);
                for (const int id : neverWritten)
                    logits(id) = -INFINITY;
                const int written = texts[i].tokens[texts[i].given + step] = likeliestIn(logits);
                right[i] += written == pass.batch.targets[row] ? 1 : 0;
                tally.loss += pass.losses[row++];
            }
        }
        for (std::size_t i = 0; i < piece.size(); ++i)
            tally.addExample(targetsOf(piece[i]), right[i]);
    });
}

} // namespace attnlab
