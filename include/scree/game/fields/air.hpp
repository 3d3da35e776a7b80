#pragma once

// The stored fields of the weather, the chambers and the wind. transfer.hpp says how these lists are used.

#include "scree/game/fields/transfer.hpp"
#include "scree/world/air.hpp"

namespace scree {

void list_fields(auto& record, Either<Weather> auto& weather) {
    record.field("wind", weather.wind, -fastest_wind, fastest_wind);
    record.field("temperature", weather.celsius, coldest_celsius, hottest_celsius);
}

void list_fields(auto& record, Either<Gust> auto& gust) {
    record.field("cell", gust.cell);
    record.field("gas", gust.gas);
    record.field("radius", gust.radius, 0, widest_gust);
    record.field("velocity", gust.velocity, -fastest_wind, fastest_wind);
    record.field("is_vapor", gust.is_vapor);
}

void list_fields(auto& record, Either<Chamber::Part> auto& part) {
    record.field("chunk", part.chunk);
    record.field("cells", part.cells);
}

void list_fields(auto& record, Either<Chamber> auto& chamber) {
    record.field("parts", chamber.parts);
    record.field("box", chamber.box);
    record.field("volume", chamber.volume, 0, INT32_MAX / 2);
    record.field("volume_offset", chamber.volume_offset);
    record.field("most_volume_offset", chamber.most_volume_offset, 0.0F, largest_float);
    record.field("air", chamber.gas.air, std::int64_t{0}, most_gas);
    record.field("vapor", chamber.gas.vapor, std::int64_t{0}, most_gas);
    record.field("oxygen", chamber.gas.oxygen, std::int64_t{0}, most_gas);
    record.field("vapor_atoms", chamber.vapor_atoms, 0, INT32_MAX / 2);
    record.field("temperature", chamber.celsius, -300.0F, 5000.0F);
    record.field("pressure", chamber.pressure, -atmosphere, highest_pressure);
    record.field("felt_pressure", chamber.felt_pressure, -atmosphere, highest_pressure);
    record.field("changing", chamber.is_changing);
    record.field("bubbles_near", chamber.has_bubbles_near);
    record.field("room_in_bubbles", chamber.room_in_bubbles, 0.0F, largest_float);
    record.field("lost_to_bubbles", chamber.lost_to_bubbles);
}

/// An air cell is stored as plain numbers, without field names, since a world has thousands of them.
void transfer(auto& archive, Either<AirCell> auto& air_cell) {
    archive.number(air_cell.block, 0, WindChunk::blocks - 1);
    archive.number(air_cell.cells);
    for (auto* each : {&air_cell.middle, &air_cell.stretch, &air_cell.shear})
        transfer(archive, *each, -fastest_wind, fastest_wind);
    archive.number(air_cell.warmth, -5000.0F, 5000.0F);
    archive.number(air_cell.pressure, -highest_wind_pressure, highest_wind_pressure);
}

void list_fields(auto& record, Either<WindChunk> auto& chunk) {
    record.field("position", chunk.position);
    record.field("idle_steps", chunk.idle_steps, 0, INT32_MAX / 2);
    record.field("windy_blocks", chunk.windy_blocks);
    record.field("air_cells", chunk.air_cells);
}

void list_fields(auto& record, Either<Air> auto& air) {
    record.field("weather", air.weather);
    record.field("chambers", air.chambers);
    record.field("wind", air.wind);
    record.field("gas_sources", air.gas_sources);
    record.field("gusts", air.gusts);
    record.field("redrawn", air.redrawn);
}

}  // namespace scree
