#pragma once

namespace foldwise {

/// The series are Okabe and Ito's colours for colour-blind readers, lightened for a dark ground.
inline constexpr const char* page_style = R"css(
:root { color-scheme: light dark; --ground: #fff; --ink: #1b1f24; --soft: #57606a; --rule: #dfe3e8; --tint: #f3f7fa;
  --s0: #0072b2; --s1: #d55e00; --s2: #009e73; --s3: #cc79a7; --s4: #e69f00; --s5: #56b4e9; --s6: #7a6a00; }
@media screen and (prefers-color-scheme: dark) {
  :root { --ground: #14171b; --ink: #e8ebee; --soft: #a3adb8; --rule: #30363d; --tint: #1c232b;
    --s0: #4aa8e0; --s1: #f0823c; --s2: #2cc596; --s3: #e09ac2; --s4: #f2bd45; --s5: #b3e0f7; --s6: #f0e442; }
}
body { margin: 0 auto; padding: 1.5rem 1rem 3rem; max-width: 64rem; background: var(--ground); color: var(--ink);
  font: 16px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { font-size: 1.6rem; line-height: 1.2; margin: 0 0 1rem; }
h2 { font-size: 1.15rem; margin: 2.2rem 0 .7rem; break-after: avoid; }
h3 { font-size: 1rem; margin: 0 0 .3rem; }
.highlights { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 15rem), 1fr)); gap: 1rem; margin-bottom: 1rem; }
.highlights div { background: var(--tint); border-radius: 6px; padding: .8rem 1rem; }
.highlights span { color: var(--soft); font-size: .875rem; }
.highlights b { display: block; color: var(--s0); font-size: 1.7rem; line-height: 1.25; margin-bottom: .2rem; }
.verdict { background: var(--tint); border-left: 4px solid var(--s0); padding: .6rem 1rem; font-size: 1.1rem; }
.highlights + .verdict { background: none; font-size: 1rem; padding: 0 1rem; }
.caption { margin: 2rem 0 -.5rem; }
.verdict p { margin: .4rem 0; }
.warnings { border-left: 4px solid var(--s4); padding: .1rem 1rem .1rem 2rem; }
.small, figcaption, dt, th { color: var(--soft); font-size: .875rem; }
dl { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: .2rem 1rem; align-items: baseline; }
dd { margin: 0; }
code { font: .875rem ui-monospace, monospace; }
.table { overflow-x: auto; margin: 1rem 0; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; font-size: .95rem; }
th, td { padding: .3rem .9rem .3rem 0; text-align: left; white-space: pre; border-bottom: 1px solid var(--rule); }
.long { white-space: normal; min-width: 9rem; }
@media screen and (min-width: 60rem) {
  th, td { white-space: pre-wrap; overflow-wrap: normal; vertical-align: top; }
  td.number, td.digits { white-space: pre; }
  .long { overflow-wrap: anywhere; }
}
.small p { margin: .2rem 0; }
.number { text-align: right; }
.figures { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 24rem), 1fr)); gap: 2rem; margin-top: 2rem; }
figure { margin: 0; break-inside: avoid; }
figure .table { margin: 0 0 .5rem; }
figure td { padding-block: .1rem; }
figure > svg { display: block; width: 100%; }
text { font-size: 12px; fill: var(--soft); }
text.ink { fill: var(--ink); }
.s0 { --c: var(--s0); } .s1 { --c: var(--s1); } .s2 { --c: var(--s2); } .s3 { --c: var(--s3); }
.s4 { --c: var(--s4); } .s5 { --c: var(--s5); } .s6 { --c: var(--s6); } .n { --c: var(--soft); }
.grid { stroke: var(--rule); }
.line, .ring, .cloud { fill: none; stroke: var(--c); stroke-width: 2; stroke-linejoin: round; }
.line.dash { stroke-dasharray: 5 4; }
.line.n.dash { stroke-width: 1; }
.thick { stroke-width: 5; stroke-linecap: round; opacity: .7; }
.cloud { stroke-width: 4; stroke-linecap: round; stroke-opacity: .6; }
.dot, .tile, .band { fill: var(--c); }
.tile { shape-rendering: crispEdges; }
.band { opacity: .18; }
.legend { display: flex; flex-wrap: wrap; gap: 0 1rem; font-size: .875rem; }
.legend i { display: inline-block; width: 1.2rem; margin-right: .35rem; vertical-align: middle; border-top: 3px solid var(--c); }
.legend i.dash { border-top-style: dashed; }
@media print {
  body { font-size: 11pt; padding: 0; }
  .figures { grid-template-columns: 1fr 1fr; }
  .table { overflow: visible; }
  table, th { font-size: 8pt; }
  table { break-inside: avoid; }
  th, td { padding-right: .6rem; }
  .long { min-width: 5rem; }
}
)css";

}  // namespace foldwise
