#pragma once

// Pass, run backwards. With y the number that is explained, `dX` stands for ∂y/∂X, and has the shape of X.

#include "core/trace/tape.h"

#include <map>

namespace attnlab {

/// Takes the sites of a tape from the last to the first. Each hands its gradient on, by the chain rule, to
/// the sites that its recipe read. As on the tape, a layer's heads lie side by side.
class BackwardPass {
public:
    /// Fills in the matrices of `wanted` as it meets their sites.
    BackwardPass(const Tape& tape, std::map<Site, Matrix>& wanted) : tape_(tape), wanted_(wanted) {}

    /// Sets out from ∂y/∂y = 1. Returns the site of the tape that has the first gradient.
    Site startAt(Cell y);
    /// Every site that reads this one must have had its step.
    void step(Site site);

private:
    void back(const recipe::Sum& sum, const Matrix& dY);
    void back(const recipe::Join& join, const Matrix& dY);
    void back(const recipe::LastRow& last, const Matrix& dY);
    void back(const recipe::Projection& projection, Matrix dY);
    void back(const recipe::Normalised& normalised, const Matrix& dY);
    void back(const recipe::Activated& activated, const Matrix& dY);
    void back(const recipe::Rotated& rotated, const Matrix& dY);
    void back(const recipe::EmbeddedPatches& patches, Matrix dY);
    void back(const recipe::Pooled& pooled, const Matrix& dY);
    void back(const recipe::Softmax& softmax, const Matrix& dY);
    // These read no site.
    void back(const recipe::Given&, const Matrix&) {}
    void back(const recipe::Lookup&, const Matrix&) {}
    void back(const recipe::Sinusoids&, const Matrix&) {}
    void back(const recipe::Interpolated&, const Matrix&) {}

    void backThroughTime(Kind kind, const recipe::Recurrence& recurrence);
    void backThroughAttention(Kind kind, int layer, const Matrix& dOutputs);
    /// From the gradient of a head's Weights to that of QKᵀ.
    Matrix backToProducts(const HeadAttention& head, Matrix scores, Matrix dWeights);

    /// Lasts until the next step.
    const Matrix& operator[](Site site);
    Matrix zerosLike(Site site) const;
    /// A site that is read in several places gets the sum of their gradients.
    void add(Site site, Matrix gradient);
    Matrix take(Site site);
    /// Safe from several threads, for different sites.
    void report(Site site, const View& gradient, int firstRow = 0);

    const Tape& tape_;
    std::map<Site, Matrix>& wanted_;
    std::map<Site, Matrix> waiting_;
    std::vector<std::shared_ptr<const Matrix>> inUse_;
};

/// Nothing goes back through a number that a what-if replaced, and λ times as much through one that it
/// scaled.
void backThroughPatches(const SitePatches& patches, Eigen::Ref<Matrix> dRows, int firstRow = 0);

/// From the gradient of gain ⊙ (xW + b) to that of x. It reads W where it lies, as project() does.
Matrix backThroughLinear(const Linear& layer, Matrix dY);

} // namespace attnlab
