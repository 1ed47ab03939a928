// What stands around every lesson's picture.

#include "tests/ui/support/layout_check.h"
#include "ui/page/drawing.h"

namespace attnlab::test::framing {
namespace {

Figure pageOf(const Node& picture, ModelParts about = ModelPart::Embeddings) {
    Page page(sceneAt("overview/translation"), {}, "Title", {});
    page.locate("Lesson", about);
    page.setCaption("Caption");
    page.show(picture);
    return std::move(page).finish().figure;
}

std::vector<Shape> shapesOf(const Figure& figure, const QString& key) {
    std::vector<Shape> shapes;
    for (const Mark& mark : figure.marks)
        if (mark.key.startsWith(key))
            shapes.push_back(mark.shape);
    return shapes;
}

} // namespace

TEST_CASE("The small map has the overview's boxes, and names what is lit under its stack", "[frame]") {
    using enum ModelPart;
    const auto [lit, name, stack] = GENERATE(
        table<ModelParts, QString, int>({{EncoderAttention, "self-attention", 0},
                                         {EncoderAttention | EncoderFeedForward, "encoder", 0},
                                         {CrossAttention, "cross-attention", 1},
                                         {DecoderAttention | CrossAttention | Output, "decoder", 1}}));
    const Figure figure = pageOf(textOf("picture"), lit);
    const std::vector stacks{shapesOf(figure, "map/stack0"), shapesOf(figure, "map/stack1")};
    REQUIRE(stacks[0].size() == 3);
    REQUIRE(stacks[1].size() == 5);
    const auto label = std::get<TextMark>(shapesOf(figure, "map/lit").at(0));
    CHECK(label.text == name);
    const auto distanceTo = [&](int index) {
        return std::abs(boundsOf(label).center().x() - boundsOf(stacks[index][0]).center().x());
    };
    CHECK(distanceTo(stack) < distanceTo(1 - stack));
}

TEST_CASE("A picture that would fill the stage leaves air above the caption, unless it needs the room",
          "[frame]") {
    const auto heightOf = [](const DrawingSize& size) {
        const auto fill = [](Plane& plane) { plane.polygon({{0, 0}, {1, 1}}, {.stroke = Qt::black}); };
        const Figure figure = pageOf(planeOf({0, 0, 1, 1}, size, fill, true).named("picture"));
        CHECK(figure.frame.size() == slideSize);
        return boundsOf(shapesOf(figure, "picture").at(0)).height();
    };
    const double airy = heightOf({{100, 100}, {900, 2000}});
    CHECK(heightOf({{100, airy + 24}, {900, 2000}}) >= airy + 24);
}

TEST_CASE("Zooming makes no label as large as the title", "[frame]") {
    const Figure figure = pageOf(textOf("word", {wordSize::token}).named("picture"));
    const int size = std::get<TextMark>(shapesOf(figure, "picture").at(0)).style.size;
    CHECK(size > wordSize::token);
    CHECK(size < textSize::title);
}

TEST_CASE("Quotation marks leave no holes in Chinese, and a line is as wide as its parts", "[frame]") {
    const TextStyle style{textSize::caption};
    CHECK(textWidth("，“猫”。", style) - textWidth("，猫。", style) < style.size);
    CHECK(textWidth("模型 “music” 0.25", style) ==
          Approx(textWidth("模型", style) + textWidth(" “music” 0.25", style)).margin(1.5));
}

} // namespace attnlab::test::framing
