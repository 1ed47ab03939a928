#pragma once

#include "core/model/model.h"
#include "core/trace/recorded_trace.h"

namespace attnlab {

class Network;

/// A model's run, as far as it has got.
struct RunRecord : RecordedTrace::Record {
    std::shared_ptr<const Network> network;
    Request request;
};

/// A recorded trace that knows which model and request made it.
class ModelTrace final : public RecordedTrace {
public:
    explicit ModelTrace(RunRecord run);

    const Request& request() const { return request_; }
    std::shared_ptr<const Model> model() const override;
    std::vector<Candidate> candidates(int row, int count) const override;

private:
    std::shared_ptr<const Network> network_;
    Request request_;
};

} // namespace attnlab
