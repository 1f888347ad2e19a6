package kit

import "strconv"

// Paging says how a list is cut into pages.
type Paging struct {
	PageParam, SizeParam string
	First                int  // the number of the first page
	Offset               bool // PageParam counts items, not pages
	Size, MaxSize        int  // the default size, and the largest (0 for no limit)
	Reply                func(c *Call, p Page) any
}

// Page is one page of a list.
type Page struct {
	Items                      []any // never nil
	Number, Size, Total, Pages int   // Number is the page or offset that was asked for
}

// Named returns the paging with other query parameters.
func (p Paging) Named(pageParam, sizeParam string) Paging {
	p.PageParam, p.SizeParam = pageParam, sizeParam
	return p
}

// The kinds of paging that several APIs share.
var (
	NGPaging = Paging{PageParam: "pageIndex", SizeParam: "pageSize", Size: 50, MaxSize: 1000, Reply: func(_ *Call, p Page) any {
		return Doc{
			"content": p.Items, "pageIndex": p.Number, "pageSize": p.Size, "pageItemCount": len(p.Items),
			"totalItems": p.Total, "totalPages": p.Pages, "empty": len(p.Items) == 0,
		}
	}}
	SpringPaging = Paging{PageParam: "page", SizeParam: "size", Size: 25, Reply: func(_ *Call, p Page) any {
		return Doc{
			"content": p.Items, "number": p.Number, "size": p.Size, "totalElements": p.Total, "totalPages": p.Pages,
			"first": p.Number == 0, "last": p.Number >= p.Pages-1, "empty": len(p.Items) == 0,
		}
	}}
	V1Paging = Paging{PageParam: "page", SizeParam: "limit", Size: 30, MaxSize: 100, Reply: func(c *Call, p Page) any {
		return withHeaders(c, p, map[string]int{"X-Total-Elements": p.Total, "X-Page-Number": p.Number, "X-Page-Size": p.Size})
	}}
	GoaPaging = Paging{PageParam: "page", SizeParam: "per_page", Size: 50, MaxSize: 100, Reply: func(c *Call, p Page) any {
		return withHeaders(c, p, map[string]int{"X-Total-Items": p.Total, "X-Total-Pages": p.Pages})
	}}
	CodePaging = Paging{PageParam: "page", SizeParam: "limit", First: 1, Size: 30, MaxSize: 100, Reply: func(c *Call, p Page) any {
		if p.Number < p.Pages {
			c.ReplyHeader.Set("X-Next-Page", strconv.Itoa(p.Number+1))
		}
		return withHeaders(c, p, map[string]int{"X-Total": p.Total, "X-Total-Pages": p.Pages})
	}}
	OffsetPaging = Paging{PageParam: "offset", SizeParam: "limit", Offset: true, Size: 20, Reply: func(_ *Call, p Page) any {
		return Doc{"objects": p.Items, "offset": p.Number, "limit": p.Size, "totalCount": p.Total}
	}}
)

// CountedPaging is the paging of Feature Flags, whose items are under the given name.
func CountedPaging(name string) Paging {
	return Paging{PageParam: "pageNumber", SizeParam: "pageSize", Size: 50, Reply: func(_ *Call, p Page) any {
		return Doc{name: p.Items, "itemCount": p.Total, "pageCount": p.Pages, "pageIndex": p.Number, "pageSize": p.Size}
	}}
}

func withHeaders(c *Call, p Page, headers map[string]int) any {
	for name, value := range headers {
		c.ReplyHeader.Set(name, strconv.Itoa(value))
	}
	return p.Items
}

// Page renders the page of the records that the query asks for, in the family's form.
func (c *Call) Page(records []*Record, render func(*Call, *Record) any) (any, error) {
	paging := c.Family.Paging
	number, err := c.count(paging.PageParam)
	if err != nil {
		return nil, err
	}
	size, err := c.count(paging.SizeParam)
	if err != nil {
		return nil, err
	}
	if size == 0 {
		size = paging.Size
	}
	if paging.MaxSize > 0 {
		size = min(size, paging.MaxSize)
	}
	number = max(number, paging.First)
	start := (number - paging.First) * size
	if paging.Offset {
		start = number
	}
	total := len(records)
	page := Page{Items: []any{}, Number: number, Size: size, Total: total, Pages: (total + size - 1) / size}
	for _, r := range records[min(start, total):min(start+size, total)] {
		page.Items = append(page.Items, render(c, r))
	}
	return paging.Reply(c, page), nil
}

func (c *Call) count(param string) (int, error) {
	if c.Query.Get(param) == "" {
		return 0, nil
	}
	n, err := strconv.ParseUint(c.Query.Get(param), 10, 31)
	if err != nil {
		return 0, Invalid("%s must be a whole number, 0 or more", param)
	}
	return int(n), nil
}
