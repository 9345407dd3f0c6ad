// Typeset the maths of the text (marked "arithmatex") and of the cells' outputs (marked "rich").
window.MathJax = {
  tex: {
    inlineMath: [["\\(", "\\)"], ["$", "$"]],
    packages: { "[-]": ["noundefined"] }, // an unknown macro is an error, not just red text
  },
  svg: { fontCache: "global" },
  options: { ignoreHtmlClass: "md-container|md-header", processHtmlClass: "arithmatex|rich", enableMenu: false },
};
