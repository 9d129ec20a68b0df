//! Tests of the library's public face and of the program, in one binary so that they link once.

mod audit;
mod command_line;
mod crawls;
mod depthcrawl;
mod destinations;
mod dice;
mod drawing;
mod durability;
mod expeditions;
mod exports;
mod formats;
mod growth;
mod imported_maps;
mod levels;
mod manual;
mod own_packs;
mod packs;
mod pointcrawl;
mod renewal;
mod springing;
mod stocking;
mod support;
mod table_forms;
mod table_limits;
mod tables;
mod tricks;
