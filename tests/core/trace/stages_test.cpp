#include "tests/core/picture_support.h"

using namespace attnlab;

TEST_CASE("The table of stages has each one once, under a name of its own", "[stages]") {
    for (const StageInfo& info : allStages()) {
        CHECK(infoOf(info.stage).name == info.name);
        CHECK(stageNamed(info.name) == info.stage);
    }
    CHECK(!stageNamed("attention"));
}

TEST_CASE("Every model's matrices are where the table says, and of its shape", "[stages]") {
    using enum StageInfo::Axis;
    std::vector<std::string> names = test::tinyCheckpointNames();
    names.insert(names.end(), {"en-fr-attention", "en-fr-pocket"});
    std::set<Stage> seen;
    for (const std::string& name : names) {
        const ModelPtr model = test::modelNamed(name);
        Request request{.sourceIds = {{7, 9, 5, 8, 6}}};
        if (model->info().decoderLayers > 0)
            request.targetIds = {10, 11};
        const TracePtr trace = model->run(request);
        for (const Site site : test::sitesOf(*trace)) {
            INFO(name << ' ' << test::describe(site));
            const StageInfo& info = infoOf(site.stage);
            const Matrix values = trace->matrix(site);
            CHECK(values.rows() == (info.rows == One ? 1 : std::ssize(trace->rowTokens(site))));
            CHECK((info.columns != Keys || values.cols() == std::ssize(trace->keys(site.kind))));
            CHECK((info.columns != Words || values.cols() >= model->targetTokenizer().size()));
            CHECK((hasLayer(site.stage) || site.layer == 0));
            CHECK((site.kind != Kind::Cross || hasHead(site.stage) ||
                   info.place == StageInfo::Place::InAttention));
            seen.insert(site.stage);
        }
    }
    for (const TracePtr& trace : test::classifiedRuns()) {
        for (const Site site : test::sitesOf(*trace)) {
            CHECK(trace->matrix(site).rows() == std::ssize(trace->rowTokens(site)));
            seen.insert(site.stage);
        }
    }
    CHECK(seen.size() == allStages().size());
}
