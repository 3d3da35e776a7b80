#include "files/pictures/quantizer.hpp"

#include <algorithm>

namespace scree {

namespace {

struct Sample {
    int bin = 0;
    double weight = 0;

    double channel(std::size_t index) const { return ((bin >> (12 - 6 * index)) & 63) * 4 + 1.5; }
};

struct Cluster {
    std::span<Sample> samples;
    std::array<double, 3> mean{};
    std::array<double, 3> error{};

    explicit Cluster(std::span<Sample> members) : samples(members) {
        double total = 0;
        for (const Sample& sample : samples) total += sample.weight;
        for (std::size_t i = 0; i < 3; ++i) {
            for (const Sample& sample : samples) mean[i] += sample.channel(i) * sample.weight / total;
            for (const Sample& sample : samples)
                error[i] += sample.weight * (sample.channel(i) - mean[i]) * (sample.channel(i) - mean[i]);
        }
    }
    double worst_error() const { return std::ranges::max(error); }
};

}  // namespace

void Quantizer::count(std::span<const Color> pixels) {
    for (const Color color : pixels) ++counts_[bin_of(color)];
}

std::vector<Color> Quantizer::choose_palette(std::size_t most_colors) {
    std::vector<Sample> samples;
    // A color's weight is the square root of its count, so that a wide backdrop does not take the palette
    // entries that a small flame needs.
    for (int bin = 0; bin < std::ssize(counts_); ++bin)
        if (counts_[bin] > 0) samples.push_back({bin, std::sqrt(static_cast<double>(counts_[bin]))});

    std::vector<Cluster> clusters{Cluster(samples)};
    while (clusters.size() < std::min(most_colors, samples.size())) {
        Cluster& widest = *std::ranges::max_element(clusters, {}, &Cluster::worst_error);
        const std::size_t axis = std::ranges::max_element(widest.error) - widest.error.begin();
        const std::span<Sample> all = widest.samples;
        const std::size_t upper = std::ranges::partition(all, [&](const Sample& each) {
                                      return each.channel(axis) < widest.mean[axis];
                                  }).size();
        widest = Cluster(all.first(all.size() - upper));
        clusters.emplace_back(all.last(upper));
    }

    std::vector<Color> palette;
    for (const Cluster& cluster : clusters) {
        for (const Sample& sample : cluster.samples)
            indices_[sample.bin] = static_cast<std::uint8_t>(palette.size());
        const auto channel = [&](std::size_t index) { return static_cast<std::uint8_t>(cluster.mean[index]); };
        palette.push_back({channel(0), channel(1), channel(2)});
    }
    return palette;
}

}  // namespace scree
