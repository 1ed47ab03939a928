#include "core/model/attribution/integrated.h"

#include "core/model/network.h"
#include "core/trace/gradients/gradients.h"

#include <numeric>

namespace attnlab {
namespace {

/// A few rows at a time, since the table may be a third of the model.
Vector meanRowOf(const Tensor& table) {
    constexpr int band = 256;
    Eigen::RowVectorXd sum = Eigen::RowVectorXd::Zero(table.columns());
    for (int first = 0; first < table.rows(); first += band) {
        std::vector<int> rows(std::min(band, table.rows() - first));
        std::iota(rows.begin(), rows.end(), first);
        sum += (Vector::Ones(std::ssize(rows)) * table.pickRows(rows)).cast<double>();
    }
    return (sum / table.rows()).cast<float>();
}

} // namespace

Baseline usualBaseline(const ModelInfo& info) {
    const bool addsNone = info.positions == PositionScheme::Rotary || info.positions == PositionScheme::Bias;
    return addsNone ? Baseline::Mean : Baseline::Zero;
}

IntegratedGradients::IntegratedGradients(std::shared_ptr<const ModelTrace> trace, Cell prediction,
                                         Baseline baseline)
    : trace_(std::move(trace)), prediction_(prediction), inputs_(inputsOf(*trace_, prediction)),
      way_(trace_->matrix(inputs_.embeddings()).topRows(inputs_.count)) {
    const auto* lookup =
        std::get_if<recipe::Lookup>(&trace_->record().tape.entry(inputs_.embeddings()).recipe);
    if (baseline == Baseline::Mean && lookup == nullptr)
        throw Error("%1 has no table of embeddings to take the mean of.", trace_->model()->info().name);
    baseline_ = baseline == Baseline::Mean ? meanRowOf(lookup->table) : Vector(Vector::Zero(way_.cols()));
    way_.rowwise() -= baseline_;
}

PathPoint IntegratedGradients::measure(double alpha, const StopRequested& stop) const {
    const Site embeddings = inputs_.embeddings();
    Request request = trace_->request();
    for (int token = 0; token < inputs_.count; ++token) {
        const Vector x = baseline_ + static_cast<float>(alpha) * way_.row(token);
        request.intervention.patches.push_back({embeddings, token, {x.begin(), x.end()}});
    }
    // Not Model::run, which would choose its own words again.
    const auto& network = dynamic_cast<const Network&>(*trace_->model());
    RunRecord run = network.begin(request, stop);
    if (prediction_.site.kind == Kind::Decoder) {
        std::vector<int> ids = idsOf(trace_->queries(Kind::Decoder));
        if (run.tape.whatIf.masking == Masking::Causal) // Not the request's: a model may have none.
            ids.resize(prediction_.row + 1);
        Pass pass(run.tape, stop);
        network.decode(pass, ids);
    }
    const Matrix gradients = gradientsOf(run.tape, prediction_, {embeddings}, stop).at(embeddings);
    return {alpha, run.tape.row(prediction_.site, prediction_.row)(prediction_.column),
            way_.cwiseProduct(gradients).rowwise().sum().transpose()};
}

bool IntegratedGradients::isFinished(const PathIntegral& path) {
    const auto steps = std::ssize(path.points());
    return steps >= mostSteps || (steps >= leastSteps && path.relativeError() <= 1e-3);
}

} // namespace attnlab
