"""From pixels to a reading.

Points are (x, y) with (0, 0) at the centre of the top left pixel. Outside `Photo`, they are
pixels of the full-size photo after its EXIF rotation. Images are BGR, as in OpenCV.
"""
