#include "core/training/files/checkpoint_files.h"
#include "tests/core/model_support.h"

namespace attnlab {
namespace {

TrainingDataPtr dataToSave(const std::string& kind) {
    if (kind != "corpus" && kind != "pairs")
        return taskData(kind);
    TrainingText text{kind == "pairs"};
    for (int i = 0; i < 30; ++i)
        text.lines +=
            "我有 " + std::to_string(i) + " 只猫" + (text.pairs ? "\t" : " ") + "I have some cats.\n";
    return textData(text, kind);
}

TEST_CASE("A saved model computes what the trained one did", "[training-files]") {
    const TrainingDataPtr data = dataToSave(GENERATE("reverse", "induction", "corpus", "pairs"));
    TrainingSettings settings{.layers = 2, .heads = 3, .width = GENERATE(12, 9), .batch = 4, .steps = 4};
    settings.feedForward = data->defaults.feedForward;
    const std::string without = GENERATE("nothing", "positions", "mask");
    settings.positions = without != "positions";
    settings.mask = without != "mask";
    INFO(data->name << ", width " << settings.width << ", without " << without);
    Trainer trainer(data, settings);
    while (!trainer.finished())
        trainer.step();

    const test::ScratchFolder folder;
    for (const CheckpointFile& file : checkpointFiles(*data, trainer))
        writeFile(folder.path() / file.name, file.content);
    const ModelPtr saved = loadModel(folder.path());
    const Request request = readingRequest(data->showcase);
    const TracePtr before = trainer.model()->run(request);
    const TracePtr after = saved->run(request);
    for (const Site site : {Site{Kind::Decoder, Stage::Logits}, Site{Kind::Decoder, Stage::Weights, 1, 2}})
        CHECK(test::gap(before->matrix(site), after->matrix(site)) < 1e-5);
    CHECK(after->remarks().empty() == settings.mask);
    if (data->pairs && settings.positions)
        CHECK(saved->info().positions == PositionScheme::Sinusoidal);

    const std::string text = "3 14 = K 魑 cats </s>";
    CHECK(idsOf(saved->sourceTokenizer().encodeInput(text, std::nullopt)) ==
          idsOf(data->vocabulary.source->encodeInput(text, std::nullopt)));
}

} // namespace
} // namespace attnlab
