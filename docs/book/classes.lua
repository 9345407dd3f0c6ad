-- An element of the class book-NAME becomes a call of the function book-NAME in template.typ.
local function function_name(element)
  return element.classes:find_if(function(class) return class:match("^book%-") end)
end

function Div(div)
  local name = function_name(div)
  if name == "book-hint" or name == "book-solution" then -- these hold the label to turn to
    return pandoc.RawBlock("typst", ("#%s(<%s>)"):format(name, pandoc.utils.stringify(div)))
  elseif name then
    div.content:insert(1, pandoc.RawBlock("typst", "#" .. name .. "["))
    div.content:insert(pandoc.RawBlock("typst", "]"))
  end
  return div.content
end

function Span(span)
  if function_name(span) == "book-site" then
    return pandoc.RawInline("typst", ('#book-site("%s");'):format(pandoc.utils.stringify(span)))
  end
  return span.content
end

-- Pandoc would keep straight quotation marks straight. Left bare, they are curled by Typst.
function Str(word)
  local parts = pandoc.Inlines({})
  for text, mark in word.text:gmatch([[([^"']*)(["']?)]]) do
    parts:extend({ pandoc.Str(text), pandoc.RawInline("typst", mark) })
  end
  return word.text:find([=[["']]=]) and parts or word
end

-- Pandoc rounds the width of TeX's thick space down to nothing.
function Math(formula)
  formula.text = formula.text:gsub([[\;]], [[\,\,]])
  return formula
end
