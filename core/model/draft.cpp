#include "core/model/draft.h"

#include "core/model/network.h"

namespace attnlab {

TracePtr runFrom(Draft& draft, const Model& model, const Request& request, const StopRequested& stop) {
    return dynamic_cast<const Network&>(model).run(request, stop, draft);
}

} // namespace attnlab
