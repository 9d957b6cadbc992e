/* MsvcStandIns.cmake includes this in each member of a stand-in, so that any member brings the marker with it. */
#ifdef _M_IX86
#pragma comment(linker, "/include:_drtc_mark")
#else
#pragma comment(linker, "/include:drtc_mark")
#endif
