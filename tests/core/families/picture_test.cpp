#include "core/families/supported.h"
#include "core/io/files.h"
#include "tests/core/picture_support.h"

using namespace attnlab;

TEST_CASE("Resizing gives PIL's bytes", "[pictures]") {
    const int filter = GENERATE(1, 2, 3);
    const std::string name = GENERATE("colour.png", "tall");
    CAPTURE(filter, name);
    const Picture expected = test::pictureNamed(name + ' ' + std::to_string(filter));
    CHECK(*resized(test::pictureNamed(name), expected.width, expected.height, static_cast<Resampling>(filter))
               .rgb == *expected.rgb);
}

TEST_CASE("ViT and DINOv2 agree with transformers and its image processors", "[pictures]") {
    const std::string name = GENERATE("vit", "vit-grey", "dinov2", "dinov2-gated");
    INFO(name);
    const std::filesystem::path folder = test::pictureFixtures / name;
    CHECK_NOTHROW(requireLoadableConfig(readFile(folder / "config.json"), name));
    const ModelPtr model = loadModel(folder);
    const Picture picture = test::pictureNamed("colour.png");
    // A picture that was stored as the model saw it is not resized and cropped a second time.
    for (const Picture& given : {picture, prepare(picture, model->info().picture.value())})
        CHECK(test::checkAgainstFixture(*model->run({.picture = given}), folder / "expected.safetensors")
                  .size() == 5);
}

TEST_CASE("A picture of any proportions is read, and anything else is refused", "[pictures]") {
    using Catch::Contains;
    const ModelPtr model = loadModel(test::pictureFixtures / "dinov2");
    const auto flat = [](int width, int height) {
        return Picture{width, height,
                       std::make_shared<const std::vector<std::uint8_t>>(3 * width * height, 77)};
    };
    const Site pixels{Kind::Encoder, Stage::Pixels};
    const TracePtr dot = model->run({.picture = flat(1, 1)});
    CHECK(dot->keys(Kind::Encoder).at(6).text == "r1c2");
    for (const Picture& line : {flat(1, 60000), flat(60000, 1)})
        CHECK(model->run({.picture = line})->matrix(pixels) == dot->matrix(pixels));
    CHECK_THROWS_WITH(model->run({.picture = Picture{2, 2, flat(1, 1).rgb}}), Contains("three bytes"));
    CHECK_THROWS_WITH(model->run({.text = "a cat"}), Contains("reads pictures, not text"));
    CHECK_THROWS_WITH(test::modelNamed("bert")->run({.picture = flat(1, 1)}),
                      Contains("reads text, not pictures"));
}

TEST_CASE("A way of preparing pictures that isn't implemented is refused by name", "[pictures]") {
    const auto [name, change, message] = GENERATE(table<std::string, std::string, std::string>({
        {"vit", R"({"image_processor_type": "ConvNextImageProcessor"})", "ConvNext"},
        {"vit", R"({"resample": 0})", "resample"},
        {"vit", R"({"size": 16})", "4 × 4 patches, but the model has positions for 3 × 3"},
        {"vit", R"({"image_std": [1, 0, 1]})", "image_std"},
        {"vit", R"({"image_mean": [1]})", "image_mean"},
        {"dinov2", R"({"do_center_crop": false})", "do_center_crop"},
        {"dinov2", R"({"crop_size": 16})", "crop_size"},
        {"dinov2", R"({"size": 2000, "crop_size": 2000})", "can be traced"},
    }));
    const test::ScratchFolder folder;
    std::filesystem::copy(test::pictureFixtures / name, folder.path());
    nlohmann::json config = test::readJson(folder / "preprocessor_config.json");
    config.merge_patch(nlohmann::json::parse(change));
    writeFile(folder / "preprocessor_config.json", config.dump());
    CHECK_THROWS_WITH(loadModel(folder.path()), Catch::Contains(message));
    std::filesystem::remove(folder / "preprocessor_config.json");
    CHECK_THROWS_WITH(loadModel(folder.path()), Catch::Contains("no preprocessor_config.json"));
}
